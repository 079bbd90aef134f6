package rule

import (
	"image"
	"slices"
)

// NeighbourOffsets returns where a cell's neighbours lie, from the cell.
func (r Rule) NeighbourOffsets() (offsets []image.Point) {
	switch d := r.definition; {
	case d == nil:
	case d.Tree != nil:
		return d.Tree().Neighbours()
	case d.Ranged != nil:
		return d.Ranged.Neighbours()
	default:
		return slices.Clone(d.Neighbours)
	}
	for cell := range 9 {
		if r.Neighbours()>>cell&1 != 0 {
			offsets = append(offsets, image.Pt(cell%3-1, cell/3-1))
		}
	}
	return offsets
}

// Range is how far the farthest neighbour lies along an axis, and so how many cells a change can
// travel in one generation.
func (r Rule) Range() int {
	if r.Family() == LargerThanLife {
		return r.definition.Ranged.Range()
	}
	farthest := 1
	if r.definition != nil {
		for _, offset := range r.definition.Neighbours {
			farthest = max(farthest, offset.X, -offset.X, offset.Y, -offset.Y)
		}
	}
	return farthest
}

// Next returns a cell's state after the step from the given generation, under any rule that is not
// Random. The neighbours' states are in the order of NeighbourOffsets.
func (r Rule) Next(state uint8, neighbours []uint8, generation int64) uint8 {
	switch d := r.definition; {
	case r.history:
		return r.nextOfHistory(state, neighbours)
	case d == nil:
	case d.Tree != nil:
		return d.Tree().Next(state, neighbours)
	case d.Ranged != nil:
		return d.Ranged.Next(state, neighbours)
	default:
		return d.Next(state, neighbours)
	}
	var live uint16
	if state == 1 {
		live = middle
	}
	unseen := r.Neighbours()
	for _, neighbour := range neighbours {
		lowest := unseen & -unseen
		unseen &^= lowest
		if neighbour == 1 {
			live |= lowest
		}
	}
	if state <= 1 && r.Lives(live, generation) {
		return 1
	}
	return r.State(state).AgesTo
}
