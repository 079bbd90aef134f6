package identify

import (
	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// cycle is the way in which all of a world comes back.
type cycle struct {
	walker     walker // it has gone round once
	period     int64  // 0 if the world did not come back
	move       patterns.Point
	population Range
	// clear is whether the cells kept away from the world's edges, and so would do the same on the plane.
	clear bool
}

// The first look for a cycle takes at most so many generations, and steps at most so many cells in all.
const (
	quickPeriod = 1024
	quickWork   = 1 << 18
)

// mostListed is the population up to which a listWalker is no slower than an engine.
const mostListed = quickWork / 16

// repeatsAtOnce answers for small still lifes, oscillators and spaceships, which are the commonest questions.
func (s *search) repeatsAtOnce() (bool, error) {
	if remembersShapes(s.world.Rule()) {
		return s.repeatsEarly()
	}
	// Ships grow with the range.
	scale := int64(s.world.Rule().Range())
	if size := s.size(); size == 0 || size > scale*mostListed {
		return false, nil
	}
	c, err := s.findCycle(min(s.Limit, quickPeriod), scale*quickWork)
	switch {
	case err != nil:
		return false, err
	case c.period == 0:
		return false, s.stepTo(s.start)
	}
	s.answer.Generation = s.start + c.period
	return true, s.describeCycle(c)
}

// findCycle steps until the present cells come back, for at most so many generations and so many cells in all.
func (s *search) findCycle(within, work int64) (cycle, error) {
	r, now := s.world.Rule(), s.world.Generation()
	inner := object.Grown(patterns.Extent(r.World), -int64(r.Range()))
	// On a torus, a pattern that leaves a gap all round behaves as on the plane, even if it lies across a seam.
	if r.World.Shape == rule.Torus && !r.FillsEmptySpace() {
		flat := &listWalker{ctx: s.ctx, space: s.plane, now: object.Flattened(s.cells(), r.World), at: now}
		leavesAGap := func(box patterns.Rect) bool { return box.Width <= inner.Width && box.Height <= inner.Height }
		if c, err := s.walk(flat, rule.World{}, leavesAGap, within, work); err != nil || c.period > 0 {
			return c, err
		}
	}
	var w walker = engineWalker{s}
	if !r.World.Finite() && s.size() <= mostListed {
		w = &listWalker{ctx: s.ctx, space: s.space, now: s.cells(), at: now}
	}
	isClear := func(box patterns.Rect) bool {
		return r.World.Shape != rule.Torus && !r.FillsEmptySpace() && box.Intersect(inner) == box
	}
	return s.walk(w, r.World, isClear, within, work)
}

// walk is findCycle for one walker in a world. If that world only stands in for the true one, it gives up
// once the cells are not clear of the edges.
func (s *search) walk(
	w walker, world rule.World, isClear func(patterns.Rect) bool, within, work int64,
) (cycle, error) {
	first := w.cells()
	population, size := w.measure()
	c := cycle{walker: w, population: Range{Min: population, Max: population}, clear: isClear(size)}
	isTrueWorld := world == s.world.Rule().World
	for t := int64(1); t <= within && work > 0 && (c.clear || isTrueWorld); t++ {
		if err := w.step(); err != nil {
			return c, err
		}
		n, box := w.measure()
		c.population = Range{Min: min(c.population.Min, n), Max: max(c.population.Max, n)}
		c.clear = c.clear && isClear(box)
		work -= n
		looksAlike := n == population && box.Width == size.Width && box.Height == size.Height
		if looksAlike && (world.Finite() || t%s.space.BackgroundPeriod() == 0) {
			if move, same := w.cells().MoveFrom(first); same && object.Allows(world, move) {
				c.period, c.move = t, move
				break
			}
		}
	}
	return c, nil
}

// describeCycle answers for a world that repeats from its start. It goes round once more, for the heat and
// the apgcode.
func (s *search) describeCycle(c cycle) error {
	a, w := &s.answer, c.walker
	a.setPeriod(c.period, c.move)
	a.Kind = kindOf(c.period, c.move)
	a.Settles = new(s.start)
	a.Population = &c.population
	encoder := object.Encoder{Space: s.plane.Unwalled()}
	hasCode := c.clear && encoder.SpellsCells()
	now := w.cells()
	var changes int64
	for range c.period {
		encoder.Add(s.plane.Live(now), w.generation())
		if err := w.step(); err != nil {
			return err
		}
		next := w.cells()
		changes += now.Changes(next)
		hasCode = hasCode && !s.plane.NeedsWalls(now, next, w.generation()-1)
		now = next
	}
	a.Heat = new(float64(changes) / float64(c.period))
	if hasCode {
		a.Apgcode = encoder.Apgcode(int64(len(s.plane.Live(now))), c.period, a.Kind == Spaceship)
	}
	return nil
}

func kindOf(period int64, move patterns.Point) Kind {
	switch {
	case move != patterns.Point{}:
		return Spaceship
	case period == 1:
		return StillLife
	}
	return Oscillator
}
