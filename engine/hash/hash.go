// Package hash runs a world by HashLife, which never computes the same block twice. On a
// regular pattern that reaches generations which package engine never could; on a soup it
// is far slower.
//
// It runs Life-like, Generations and History rules and rule tables, without colours, on the unbounded plane.
package hash

import (
	"context"
	"math/big"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/hashlife"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// World is a running pattern, for one goroutine at a time. A method that fails leaves it
// whole. It holds memory that Go's collector does not see, and must be closed.
type World struct{ tree *hashlife.Universe }

// New starts a world from a copy of the pattern's Cells or its Tree. Within the options' budget it
// collects garbage, and gets slower; it fails only if the pattern itself leaves no room.
func New(p *patterns.Pattern, options engine.Options) (*World, error) {
	tree, err := hashlife.New(p.Stream(), options.MaxMemory)
	if err != nil {
		return nil, err
	}
	return &World{tree}, nil
}

// Close frees the world.
func (w *World) Close() { w.tree.Close() }

// Step advances by n generations. It stops early, at a whole one, if the context ends, if the
// budget is too small, or before a cell would pass ±2^60.
func (w *World) Step(ctx context.Context, n int64) error {
	return automaton.StepInSlices(ctx, n, 50*time.Millisecond, w.tree.StepFor)
}

// Generation returns the number of the current generation.
func (w *World) Generation() int64 { return w.tree.Generation() }

// Population counts the non-empty cells.
func (w *World) Population() *big.Int { return w.tree.Summary().Population.Big() }

// Bounds returns the smallest rectangle around the non-empty cells, or the zero Rect.
func (w *World) Bounds() patterns.Rect { return w.tree.Bounds() }

// Cells expands an area, whatever memory that takes.
func (w *World) Cells(area patterns.Rect) *patterns.Grid { return w.tree.Cells(area) }

// Pattern returns a copy of the world as a Tree. It can be saved as it is, or expanded for another engine.
func (w *World) Pattern() *patterns.Pattern { return w.tree.Pattern() }

// Paste sets the cells that are non-empty in the grid, and leaves the rest.
func (w *World) Paste(cells *patterns.Grid) error {
	return w.tree.Paste((&patterns.Pattern{Cells: cells}).Stream())
}

// Erase empties an area.
func (w *World) Erase(area patterns.Rect) error { return w.tree.Erase(area) }

// SetRule changes the rule to one with as many states.
func (w *World) SetRule(r rule.Rule) error { return w.tree.SetRule(r, w.tree.Seed()) }
