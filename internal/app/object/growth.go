package object

import (
	"context"
	"slices"

	"github.com/lifegl/lifegl/patterns"
)

// Growth is a gun or a puffer: an engine that comes back, and has made something each time.
type Growth struct {
	// Engine is the cells that come back. Its period may be a multiple of the least.
	Engine Object
	Made   []Object // in its first period
	Others []Object // what else there was beside the engine
}

const (
	// mostPeriodsToClear bounds the engine's periods that objects may take to get clear of it.
	mostPeriodsToClear = 32
	// mostChecked bounds the cells times the generations of checking that they do.
	mostChecked = 1 << 28
)

// objectPeriodLimit is the longest period that is looked for in the objects beside an engine.
func objectPeriodLimit(enginePeriod int64) int64 { return max(2*enginePeriod, 16) }

// Growth proves that cells grow for ever, by the same objects in every period of so many generations.
func (s *Space) Growth(ctx context.Context, cells Cells, generation, period int64) (Growth, bool) {
	pieces := s.pieces(ctx, cells, generation, period)
	generation += period
	cells = joined(pieces)
	// The core of the engine is the pieces that do not repeat alone. They must be back a period later.
	within := objectPeriodLimit(period)
	objects, core := s.takeOutObjects(ctx, pieces, generation, within)
	_, laterCore := s.takeOutObjects(ctx, s.pieces(ctx, cells, generation, period), generation+period, within)
	move, same := laterCore.MoveFrom(core)
	if !same || len(core) == 0 || !Allows(s.rule.World, move) {
		return Growth{}, false
	}
	// Objects near the core may yet be hit or be used. The engine takes in more of them until the rest are safe.
	leftOut := -1 // the objects outside the engine at the last try
	for margin := int64(0); leftOut != 0 && ctx.Err() == nil; margin = 2*margin + 8 {
		engine, others := absorb(core, objects, margin)
		if len(others) == leftOut {
			continue
		}
		leftOut = len(others)
		g := Growth{Engine: Object{Cells: engine, Generation: generation, Period: period, Move: move}, Others: others}
		if s.runEngine(ctx, &g) && !s.mayCross(&g) && s.holdsUntilClear(ctx, &g, cells) {
			return g, true
		}
	}
	return Growth{}, false
}

func joined(parts []Cells) Cells { return slices.Concat(parts...).Sorted() }

// takeOutObjects returns the pieces that repeat alone, and the cells of the rest.
func (s *Space) takeOutObjects(
	ctx context.Context, pieces []Cells, generation, within int64,
) (objects []Object, rest Cells) {
	for _, piece := range pieces {
		if o, repeats := s.Object(ctx, piece, generation, within); repeats {
			objects = append(objects, o)
		} else {
			rest = append(rest, piece...)
		}
	}
	return objects, rest.Sorted()
}

// absorb returns a core together with the objects that lie within a margin of it, and the other objects.
func absorb(core Cells, objects []Object, margin int64) (engine Cells, others []Object) {
	parts, near := []Cells{core}, Grown(core.Bounds(), margin)
	for _, o := range objects {
		if o.Box.Intersect(near).Empty() {
			others = append(others, o)
		} else {
			parts = append(parts, o.Cells)
		}
	}
	return joined(parts), others
}

// runEngine runs the engine alone for a period, and sets its Box and what it has Made. It reports
// whether the engine is back, and all else is ash.
func (s *Space) runEngine(ctx context.Context, g *Growth) (ok bool) {
	e := &g.Engine
	now, spare := slices.Clone(e.Cells), Cells(nil)
	var boxes []patterns.Rect
	for t := range e.Period {
		if ctx.Err() != nil || hasExploded(now, e.Cells) {
			return false
		}
		boxes = append(boxes, now.Bounds())
		now, spare = s.Step(spare[:0], now, e.Generation+t), now
	}
	e.Box = movingBox(boxes, e.Move).Union(shifted(now.Bounds(), -e.Move.X, -e.Move.Y))
	made, isBack := now.Without(e.Cells.AppendMoved(nil, e.Move))
	if isBack && len(made) > 0 {
		g.Made, ok = s.Ash(ctx, made, e.Generation+e.Period, objectPeriodLimit(e.Period))
	}
	return ok
}

// mayCross reports whether anything could meet something of another velocity, outside the engine.
// Later copies of what is made lie further along the engine's way, so that is a second drift.
func (s *Space) mayCross(g *Growth) bool {
	born := g.Engine.Generation + g.Engine.Period
	for _, a := range slices.Concat(g.Others, g.Made) {
		for _, b := range g.Made {
			drift := Drift(&a, &b)
			if drift != (patterns.Point{}) && s.MayMeet(a.BoxAt(born), b.Box, s.reach, drift, Drift(&a, &g.Engine)) {
				return true
			}
		}
	}
	return s.onCollisionCourse(g.Others)
}

// periodsToCheck is enough of the engine's periods for every object to get clear of it, and for neighbours
// to be seen in every phase. After that, nothing happens that has not happened before. It is 0 if they are too many.
func (s *Space) periodsToCheck(g *Growth) int64 {
	e := &g.Engine
	toClear, commonPeriod := int64(1), e.Period
	for _, o := range slices.Concat(g.Others, g.Made) {
		for ; toClear <= mostPeriodsToClear; toClear++ {
			then := e.Generation + toClear*e.Period
			if !s.MayMeet(e.BoxAt(then), o.BoxAt(then), s.reach, Drift(e, &o)) {
				break
			}
		}
		commonPeriod = LCM(commonPeriod, o.Period)
		if toClear > mostPeriodsToClear || commonPeriod > mostPeriodsToClear*max(e.Period, 16) {
			return 0
		}
	}
	return 2*toClear + commonPeriod/e.Period
}

// holdsUntilClear steps the real cells, and checks that they are always the sum of the engine and the
// objects, each running alone.
func (s *Space) holdsUntilClear(ctx context.Context, g *Growth, cells Cells) bool {
	e, periods := &g.Engine, s.periodsToCheck(g)
	if periods == 0 || periods*e.Period*int64(len(cells)) > mostChecked {
		return false
	}
	objects := s.Predict(g.Others)
	now := slices.Clone(cells)
	var sum, spare Cells
	for period := range periods {
		from, moved := e.Generation+period*e.Period, e.MoveIn(period*e.Period)
		engine := e.Cells.AppendMoved(nil, moved)
		for t := from; t < from+e.Period; t++ {
			sum = objects.AppendAt(append(sum[:0], engine...), t).Sorted()
			if !slices.Equal(sum, now) || ctx.Err() != nil {
				return false
			}
			now, spare = s.Step(spare[:0], now, t), now
			engine, spare = s.Step(spare[:0], engine, t), engine
		}
		for _, o := range g.Made {
			o.Cells = o.Cells.AppendMoved(nil, moved)
			o.Generation = from + e.Period
			objects.add(o)
		}
	}
	return true
}

// LeastPeriod returns the least period of a growth's engine, and its move in that time.
func (s *Space) LeastPeriod(g *Growth) (int64, patterns.Point) {
	e := &g.Engine
	now := e.Cells
	for t := int64(1); t <= e.Period/2; t++ {
		now = s.Step(nil, now, e.Generation+t-1)
		times := e.Period / t
		if e.Period%t == 0 && t%s.backgroundPeriod == 0 && e.Move.X%times == 0 && e.Move.Y%times == 0 {
			move := patterns.Point{X: e.Move.X / times, Y: e.Move.Y / times}
			if _, isBack := now.Without(e.Cells.AppendMoved(nil, move)); isBack {
				return t, move
			}
		}
	}
	return e.Period, e.Move
}
