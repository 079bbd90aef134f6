package hashlife

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Paste sets the cells that are non-empty in a pattern, and leaves the rest.
func (w *Universe) Paste(from *patterns.Stream) error {
	return w.edit(func() (quad.Tree, error) {
		pasted, err := w.treeOf(from)
		if root, _ := w.tree.Root(); root == quad.Empty {
			return pasted, err
		}
		return w.tree.Covered(pasted), err
	})
}

// EraseCells empties the cells that are non-empty in a grid, and leaves the rest.
func (w *Universe) EraseCells(cells *patterns.Grid) error {
	// Only the places count, so any state will do.
	places := new(patterns.Grid)
	for area := range cells.Areas() {
		area = area.Intersect(patterns.Extent(rule.World{}))
		for y := area.Y; y < area.Y+area.Height; y++ {
			word := cells.WordAt(area.X, y)
			places.AddWord(area.X, y, patterns.Word{(word[0] | word[1]) & (1<<area.Width - 1)})
		}
	}
	return w.edit(func() (quad.Tree, error) {
		erased, err := w.treeOf((&patterns.Pattern{Cells: places}).Stream())
		return w.tree.Without(erased), err
	})
}

// Erase empties an area.
func (w *Universe) Erase(area patterns.Rect) error {
	return w.edit(func() (quad.Tree, error) { return w.tree.Outside(inWorld(area)), nil })
}

// Replace is Erase and Paste in one.
func (w *Universe) Replace(area patterns.Rect, with *patterns.Stream) error {
	return w.edit(func() (quad.Tree, error) {
		pasted, err := w.treeOf(with)
		return w.tree.Outside(inWorld(area)).Covered(pasted), err
	})
}

func inWorld(area patterns.Rect) quad.Rect {
	return quad.Rect(area.Intersect(patterns.Extent(rule.World{})))
}

// Shift moves every cell.
func (w *Universe) Shift(dx, dy int64) error {
	moved := w.Bounds()
	if moved.Empty() {
		return nil
	}
	moved.X, moved.Y = moved.X+dx, moved.Y+dy
	mayOverflow := min(dx, dy) < -2*rule.MaxCoordinate || max(dx, dy) > 2*rule.MaxCoordinate
	if mayOverflow || moved.CheckFit(rule.World{}) != nil {
		return errors.New("that would put cells outside the world")
	}
	return w.edit(func() (quad.Tree, error) { return w.tree.Shifted(dx, dy), nil })
}

// treeOf makes a tree, in the world's store, of cells whose states the rule must know.
func (w *Universe) treeOf(from *patterns.Stream) (quad.Tree, error) {
	s := w.shared.store
	if from.Tree != nil {
		tree := quad.Tree(*from.Tree)
		if state := tree.Summary().Highest; int(state) >= w.rule.States() {
			return s.EmptyTree(), fmt.Errorf("the pattern has cells in state %d, which %s does not know", state, w.rule)
		}
		return tree.CopyTo(s), nil
	}
	// A row of leaves may span two bands, so each band has a tree of its own.
	whole := s.EmptyTree()
	for band, err := range from.Bands {
		if err == nil {
			err = (&patterns.Pattern{Rule: w.rule, Cells: band}).Validate()
		}
		if err != nil || s.Full() {
			return whole, err
		}
		whole = whole.Covered(s.TreeOf(leavesOf(band, s)))
	}
	return whole, nil
}

func leavesOf(cells *patterns.Grid, s *quad.Store) (leaves []quad.Square) {
	const side = quad.LeafSide
	left, right := make([]quad.Plane, s.Planes()), make([]quad.Plane, s.Planes())
	// Each area lies in a square of its own, of four leaves.
	for area := range cells.Areas() {
		x := area.X &^ (2*side - 1)
		for top := area.Y &^ (side - 1); top < area.Y+area.Height && !s.Full(); top += side {
			clear(left)
			clear(right)
			for y := max(top, area.Y); y < min(top+side, area.Y+area.Height); y++ {
				planes := cells.PlanesAt(x, y)
				for p := range left {
					left[p][y-top], right[p][y-top] = uint32(planes[p]), uint32(planes[p]>>side)
				}
			}
			leaves = append(leaves,
				quad.Square{Node: s.Leaf(left), X: x, Y: top}, quad.Square{Node: s.Leaf(right), X: x + side, Y: top})
		}
	}
	return slices.DeleteFunc(leaves, func(leaf quad.Square) bool { return leaf.Node == quad.Empty })
}
