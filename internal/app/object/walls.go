package object

import (
	"slices"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Under History a list has the live cells, all in state 1, and the walls. Walls are stepped as cells that never
// change, so every proof takes them into account. Only the answers leave them out.

// wall is History's state for one.
const wall = 6

// fateAmongWalls is the two-state rule's, except that a wall stays, and kills the live cells beside it.
func (s *Space) fateAmongWalls(cells Cells, w *window) uint8 {
	own := w.stateAt(cells, middle)
	isWall := func(position int) bool { return w.stateAt(cells, position) == wall }
	switch {
	case own == wall:
		return wall
	case !s.unwalled.lives[0][w.live], own == 1 && slices.ContainsFunc(s.neighbours, isWall):
		return 0
	}
	return 1
}

// Unwalled is History's two-state Space. Any other is its own.
func (s *Space) Unwalled() *Space { return s.unwalled }

// Live returns the cells that are no walls.
func (s *Space) Live(cells Cells) Cells {
	if s.rule.Family() != rule.History {
		return cells
	}
	return slices.DeleteFunc(slices.Clone(cells), func(c Cell) bool { return c.State == wall })
}

// NeedsWalls reports whether the live cells of one generation would not lead to those of the next without walls.
func (s *Space) NeedsWalls(now, next Cells, generation int64) bool {
	return s.unwalled != s && !slices.Equal(s.unwalled.Step(nil, s.Live(now), generation), s.Live(next))
}

// LiveObjects leaves out the objects that are nothing but walls.
func (s *Space) LiveObjects(objects []Object) []Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o Object) bool { return len(s.Live(o.Cells)) == 0 })
}

// WithoutWalls returns the objects of the Unwalled Space, and counts those that cannot do without their walls.
func (s *Space) WithoutWalls(objects []Object) (free []Object, walled int64) {
	if s.unwalled == s {
		return objects, 0
	}
	for _, o := range s.LiveObjects(objects) {
		if s.everNeedsWalls(&o) {
			walled++
			continue
		}
		var boxes []patterns.Rect
		o.Cells = s.Live(o.Cells)
		for _, phase := range s.unwalled.Phases(&o) {
			boxes = append(boxes, phase.Bounds())
		}
		o.Box = movingBox(boxes, o.Move)
		free = append(free, o)
	}
	return free, walled
}

func (s *Space) everNeedsWalls(o *Object) bool {
	now := o.Cells
	for t := range o.Period {
		next := s.Step(nil, now, o.Generation+t)
		if s.NeedsWalls(now, next, o.Generation+t) {
			return true
		}
		now = next
	}
	return false
}
