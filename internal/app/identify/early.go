package identify

import (
	"math"

	"github.com/lifegl/lifegl/rule"
)

// Under a long range each generation is costly, and ships have long periods. A Watch would need dozens of those
// periods, so on the plane the first generations are all remembered, each by a hash of its shape.

const mostRemembered = 4096 // generations

func remembersShapes(r rule.Rule) bool { return r.Range() > 1 && r.World.Shape == rule.Plane }

// repeatsEarly answers for a pattern that comes back whole within those generations.
func (s *search) repeatsEarly() (bool, error) {
	from, period, err := s.firstShapeSeenTwice()
	if err == nil {
		err = s.stepTo(from)
	}
	if err != nil || period == 0 {
		return false, err
	}
	left := s.cells()
	c, err := s.findCycle(period, math.MaxInt64) // a hash proves nothing
	switch {
	case err != nil:
		return false, err
	case c.period == 0:
		return false, s.stepTo(s.start)
	}
	s.answer.Generation = from + c.period
	if from == s.start {
		return true, s.describeCycle(c)
	}
	s.describeLateCycle(c, from, left, from)
	return true, nil
}

// firstShapeSeenTwice returns the start and a period of 0 if there is none.
func (s *search) firstShapeSeenTwice() (from, period int64, err error) {
	w := s.world
	reach := int64(w.Rule().Range())
	work, crowd := reach*reach*quickWork, Crowd(w.Population())
	seen := map[uint64]int64{}
	for err == nil {
		population := w.Population()
		work -= population
		if population == 0 || population > min(crowd, mostCells) || work < 0 {
			break
		}
		box := w.Bounds()
		shape := w.Cells(box).Translated(-box.X, -box.Y).Checksum()
		if then, again := seen[shape]; again {
			return then, w.Generation() - then, nil
		}
		if s.age() == min(s.Limit, mostRemembered) {
			break
		}
		seen[shape] = w.Generation()
		err = w.Step(s.ctx, 1)
	}
	return s.start, 0, err
}
