package identify

import (
	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// cycle is the way in which all of a world comes back.
type cycle struct {
	walker     walker // which has gone round once
	period     int64  // 0 if it did not
	move       patterns.Point
	population Range
	// clear is whether it kept away from the world's edges, and so would do the same on the plane.
	clear bool
}

// The first look for a cycle takes at most so many generations, and so many live cells in all.
const (
	quickPeriod = 1024
	quickWork   = 1 << 18
)

// mostListed is the most cells that a list steps as soon as an engine would.
const mostListed = quickWork / 16

// repeatsAtOnce spares the commonest questions the longer search.
func (q *inquiry) repeatsAtOnce() (bool, error) {
	population := q.w.Population()
	if population == 0 || population > mostListed {
		return false, nil
	}
	c, err := q.findCycle(min(q.Limit, quickPeriod), quickWork)
	switch {
	case err != nil:
		return false, err
	case c.period == 0:
		return false, q.stepTo(q.start)
	}
	q.answer.Generation = q.start + c.period
	return true, q.describeCycle(c)
}

// findCycle steps until the present cells come back, for at most so many generations and so much work.
func (q *inquiry) findCycle(within, work int64) (cycle, error) {
	r, now := q.w.Rule(), q.w.Generation()
	inner := object.Grown(patterns.Extent(r.World), -1)
	// A torus has no edges, so what leaves a gap all round is laid out on the plane, wherever it lies.
	if r.World.Shape == rule.Torus && !r.FillsEmptySpace() {
		flat := &listWalker{q.ctx, q.plane, object.Flattened(q.cells(), r.World), now}
		leavesAGap := func(box patterns.Rect) bool { return box.Width <= inner.Width && box.Height <= inner.Height }
		c, err := q.walk(flat, rule.World{}, leavesAGap, within, work)
		if err != nil || c.period > 0 {
			return c, err
		}
	}
	var w walker = engineWalker{q}
	if !r.World.Finite() && q.w.Population() <= mostListed {
		w = &listWalker{q.ctx, q.space, q.cells(), now}
	}
	isClear := func(box patterns.Rect) bool {
		return r.World.Shape != rule.Torus && !r.FillsEmptySpace() && box.Intersect(inner) == box
	}
	return q.walk(w, r.World, isClear, within, work)
}

// walk is findCycle for one walker in a world. If that is not the true world, it gives up once the cells
// are not clear.
func (q *inquiry) walk(
	w walker, world rule.World, isClear func(patterns.Rect) bool, within, work int64,
) (cycle, error) {
	first := w.cells()
	population, size := w.measure()
	c := cycle{walker: w, population: Range{population, population}, clear: isClear(size)}
	for t := int64(1); t <= within && work > 0 && (c.clear || world == q.w.Rule().World); t++ {
		if err := w.step(); err != nil {
			return c, err
		}
		n, box := w.measure()
		c.population = Range{min(c.population.Min, n), max(c.population.Max, n)}
		c.clear = c.clear && isClear(box)
		work -= n
		looksAlike := n == population && box.Width == size.Width && box.Height == size.Height
		if !looksAlike || (!world.Finite() && t%q.space.Rhythm() != 0) {
			continue
		}
		if move, same := w.cells().MoveFrom(first); same && object.Allows(world, move) {
			c.period, c.move = t, move
			break
		}
	}
	return c, nil
}

// describeCycle goes round once more. The world has repeated from its start.
func (q *inquiry) describeCycle(c cycle) error {
	a, w := &q.answer, c.walker
	a.setPeriod(c.period, c.move)
	a.Kind, a.Settles, a.Population = kindOf(c.period, c.move), new(q.start), &c.population
	spelling, now, changes := q.plane.NewSpelling(), w.cells(), int64(0)
	for range c.period {
		spelling.Add(now, w.generation())
		if err := w.step(); err != nil {
			return err
		}
		next := w.cells()
		changes += now.Changes(next)
		now = next
	}
	a.Heat = new(float64(changes) / float64(c.period))
	if c.clear && q.w.Rule().States() == 2 {
		a.Apgcode = spelling.Apgcode(int64(len(now)), c.period, a.Kind == Spaceship)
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
