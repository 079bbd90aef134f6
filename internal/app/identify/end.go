package identify

import (
	"math"
	"slices"

	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/internal/app/until"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// describeEnd answers for a world that has settled, and finds when it did.
func (s *search) describeEnd(watch *until.Watch) error {
	switch {
	case watch.Repeat > 0:
		return s.describeRepeat(watch.Repeat)
	case len(watch.Ash) > 0:
		return s.describeAsh(watch.Ash)
	}
	isEmpty := func() (bool, error) { return s.world.Population() == 0, nil }
	dies, err := s.firstWhen(s.start, s.world.Generation(), isEmpty)
	s.answer.Kind, s.answer.Settles = Dies, &dies
	return err
}

// describeRepeat is for a world that comes back whole, after a multiple of its period.
func (s *search) describeRepeat(multiple int64) error {
	now, left := s.world.Generation(), s.cells()
	c, err := s.findCycle(multiple, math.MaxInt64)
	if err != nil {
		return err
	}
	// A ship on a torus is cut in two while it crosses a seam, so it is compared only after a whole way round.
	span := c.period
	if !object.Allows(s.world.Rule().World, c.move) {
		span = multiple
	}
	settles, err := s.firstWhen(s.start, now, func() (bool, error) {
		before := s.grid()
		err := s.world.Step(s.ctx, span)
		move, same := until.Moved(before, s.grid())
		return same && object.Allows(s.world.Rule().World, move), err
	})
	switch {
	case err != nil:
		return err
	case settles == s.start:
		return s.describeCycle(c)
	}
	s.describeLateCycle(c, settles, left, now)
	return nil
}

// describeLateCycle is for a cycle that begins after the start. The cells are those of any generation in it.
func (s *search) describeLateCycle(c cycle, settles int64, cells object.Cells, generation int64) {
	s.answer.setPeriod(c.period, c.move)
	s.answer.Kind, s.answer.Settles = Settles, &settles
	s.answer.Population = &c.population
	s.answer.Objects = s.countClusters(cells, generation, c.period)
}

// describeAsh is for a world that has fallen apart into objects.
func (s *search) describeAsh(ash []object.Object) error {
	settles, err := s.whenItBecame(ash)
	if err != nil {
		return err
	}
	ash = s.space.LiveObjects(ash)
	a := &s.answer
	together := !slices.ContainsFunc(ash, func(o object.Object) bool {
		return object.Drift(&o, &ash[0]) != patterns.Point{}
	})
	period := commonPeriod(ash)
	var move patterns.Point
	if together {
		move = ash[0].MoveIn(period)
	}
	a.setPeriod(period, move)
	a.Kind, a.Settles = Settles, &settles
	if together && settles == s.start {
		if period > 0 && period <= s.Limit {
			// Objects may trade places, which makes the whole pattern's period shorter than their common one.
			c, err := s.findCycleOfAsh(period, move)
			if err != nil {
				return err
			}
			return s.describeCycle(c)
		}
		a.Kind = kindOf(period, ash[0].Move)
	}
	a.Objects = s.count(s.space, ash)
	s.classify(s.space, ash)
	return nil
}

// findCycleOfAsh is findCycle for objects that keep together. If they move, they leave any walls behind, which
// the ash has proved that they never meet.
func (s *search) findCycleOfAsh(period int64, move patterns.Point) (cycle, error) {
	if move == (patterns.Point{}) || !s.world.HasWalls() {
		return s.findCycle(period, math.MaxInt64)
	}
	world := s.world.Rule().World
	ships := &listWalker{ctx: s.ctx, space: s.space.Unwalled(), now: s.space.Live(s.cells()), at: s.world.Generation()}
	onPlane := func(patterns.Rect) bool { return world.Shape == rule.Plane }
	return s.walk(ships, world, onPlane, period, math.MaxInt64)
}

// commonPeriod is that of the objects that stay, or else of the ships. It is 0 if it would overflow.
func commonPeriod(ash []object.Object) int64 {
	someStay := slices.ContainsFunc(ash, func(o object.Object) bool { return !o.Moves() })
	period := int64(1)
	for _, o := range ash {
		if someStay && o.Moves() {
			continue
		}
		if period > math.MaxInt64/o.Period {
			return 0
		}
		period = object.LCM(period, o.Period)
	}
	return period
}

// whenItBecame returns the first generation from which the world always equals the ash, run backwards.
func (s *search) whenItBecame(ash []object.Object) (int64, error) {
	prediction := s.space.Predict(ash)
	var predicted object.Cells
	agrees := func() bool {
		predicted = prediction.AppendAt(predicted[:0], s.world.Generation())
		return int64(len(predicted)) == s.size() && slices.Equal(predicted.Sorted(), s.cells())
	}
	// A ship can disturb something in passing and leave no trace, so bisection alone may answer too early.
	// Each later generation is therefore checked, and the bisection starts again from one that disagrees.
	low, now := s.start, s.world.Generation()
	for {
		settles, err := s.firstWhen(low, now, func() (bool, error) { return agrees(), nil })
		for low = settles; err == nil && low < now; low++ {
			if err = s.stepTo(low); err == nil && !agrees() {
				break
			}
		}
		if err != nil || low == now {
			return settles, err
		}
	}
}
