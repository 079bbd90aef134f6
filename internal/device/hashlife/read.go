package hashlife

import (
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
)

// Summary measures the world. It takes time only over the nodes that are new.
func (w *Universe) Summary() quad.Summary {
	w.measured = true
	return w.tree.Summary()
}

// GroupCounts returns the cells in each of the rule's groups of states.
func (w *Universe) GroupCounts() []figures.Tally {
	sum := w.Summary()
	counts := make([]figures.Tally, view.GroupsOf(w.rule).Len)
	for group := range counts {
		counts[group] = sum.InGroup(group)
	}
	return counts
}

// StateCounts returns the cells in each state from 1 upwards.
func (w *Universe) StateCounts() []figures.Tally {
	if view.GroupsOf(w.rule).Extra == 0 {
		return w.GroupCounts() // which are remembered
	}
	return w.tree.StateCounts(w.rule.States())
}

// Bounds returns the smallest rectangle around the non-empty cells, or the zero Rect.
func (w *Universe) Bounds() patterns.Rect { return patterns.Rect(w.Summary().Bounds) }

// Cells expands an area, whatever memory that takes.
func (w *Universe) Cells(area patterns.Rect) *patterns.Grid {
	return (*patterns.Tree)(&w.tree).Cells(area)
}

// ChunksIn counts the squares of a grid that Cells would fill, or returns a larger number than most.
func (w *Universe) ChunksIn(area patterns.Rect, most int) (chunks int) {
	for range w.tree.Squares(quad.ChunkLevel, inWorld(area)) {
		chunks++
		if chunks > most {
			break
		}
	}
	return chunks
}

// Pattern returns a copy as a tree, which owes nothing to the world.
func (w *Universe) Pattern() *patterns.Pattern {
	tree := w.tree.CopyTo(quad.NewStore(w.shared.store.Planes(), quad.MostBytes, false))
	tree.Summary() // fills the store's cache now, so that several goroutines may then read the tree
	return &patterns.Pattern{Rule: w.rule, Seed: w.seed, Generation: w.generation, Tree: (*patterns.Tree)(&tree)}
}
