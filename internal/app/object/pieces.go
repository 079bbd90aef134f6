package object

import (
	"context"
	"slices"
)

// Cells are divided by stepping them with labels. Each first cell starts as a set of its own, and a later
// cell is labelled with the set that it comes from. Sets that act on each other are joined.

// linker returns the bits of a window's cells whose sets must be joined. next is the fate of its middle.
type linker func(w *window, next uint8, labels []int32, generation int64) uint16

// trace steps cells so many generations, and returns the last ones with their labels.
func (s *Space) trace(
	ctx context.Context, cells Cells, generation, span int64, sets partition, link linker,
) (Cells, []int32) {
	now, labels := slices.Clone(cells), []int32(newPartition(len(cells)))
	next, nextLabels := Cells(nil), []int32(nil)
	for t := generation; t < generation+span && ctx.Err() == nil; t++ {
		s.scan(now, func(w *window) {
			state := s.fate(now, w, t)
			label := int32(absent)
			// The middle is always linked, so that a cell that stays or ages keeps its set.
			linked := link(w, state, labels, t) | 1<<middle
			for i, index := range w.cells {
				if index != absent && linked>>i&1 != 0 && labels[index] != label {
					if label == absent {
						label = labels[index]
					}
					label = sets.join(label, labels[index])
				}
			}
			if state != 0 {
				next, nextLabels = append(next, Cell{w.x, w.y, state}), append(nextLabels, label)
			}
		})
		now, next = next, now[:0]
		labels, nextLabels = nextLabels, labels[:0]
	}
	return now, labels
}

// traceAll is trace for all the cells that share a neighbour.
func (s *Space) traceAll(ctx context.Context, cells Cells, generation, span int64, sets partition) (Cells, []int32) {
	if s.far != nil {
		return s.traceFar(ctx, cells, span, sets)
	}
	linkAll := func(*window, uint8, []int32, int64) uint16 { return wholeWindow }
	return s.trace(ctx, cells, generation, span, sets, linkAll)
}

// groups divides cells so that no two groups come within reach in the next so many generations.
func (s *Space) groups(ctx context.Context, cells Cells, generation, span int64) []Cells {
	sets := newPartition(len(cells))
	s.traceAll(ctx, cells, generation, span, sets)
	return sets.split(cells, newPartition(len(cells)))
}

// pieces returns the cells so many generations later, divided into pieces that behaved meanwhile as they
// would have alone. As in apgsearch, cells that touch are always one piece. Under a rule that is not
// tabulated, so are all that come within reach.
func (s *Space) pieces(ctx context.Context, cells Cells, generation, span int64) []Cells {
	if !s.tabulated {
		sets := newPartition(len(cells))
		return sets.split(s.traceAll(ctx, cells, generation, span, sets))
	}
	sets, neighbours := newPartition(len(cells)), s.rule.Neighbours()
	// The first run joins the cells that touch, and the parents of each birth.
	s.trace(ctx, cells, generation, span, sets, func(w *window, next uint8, _ []int32, _ int64) uint16 {
		if next == 1 || w.live&(1<<middle) != 0 {
			return w.live & neighbours
		}
		return 0
	})
	// Only then can it be asked what a piece would do alone. Each join changes the answers, so that is repeated.
	for {
		before := sets.count()
		link := func(w *window, next uint8, labels []int32, generation int64) uint16 {
			if next == 1 || s.preventsBirth(w, sets, labels, generation) {
				return w.live & neighbours
			}
			return 0
		}
		later, labels := s.trace(ctx, cells, generation, span, sets, link)
		if sets.count() == before || ctx.Err() != nil {
			return sets.split(later, labels)
		}
	}
}

// preventsBirth reports whether one set in a window would give birth in the middle, if the others were not there.
func (s *Space) preventsBirth(w *window, sets partition, labels []int32, generation int64) bool {
	setOf := w.cells // its absent entries stay
	for i, index := range w.cells {
		if index != absent {
			setOf[i] = sets.find(labels[index])
		}
	}
	for _, set := range setOf {
		if set == absent || set == setOf[middle] {
			continue
		}
		var alone uint16
		for i := range setOf {
			if setOf[i] == set {
				alone |= 1 << i
			}
		}
		if s.lives[generation&1][alone&w.live] {
			return true
		}
	}
	return false
}
