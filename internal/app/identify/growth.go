package identify

import (
	"slices"

	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/patterns"
)

// growthWatch tries to prove a gun or a puffer when the population rises by equal steps.
type growthWatch struct {
	*search
	eachGeneration series // the latest populations, while every generation is counted
	eachStride     series // the populations before the latest calls of step, which all had this stride
	stride         int64
	peak           int64
	nextTry        int64 // an age
	effortLeft     int64 // the cells times the generations that tries may still cost
}

const (
	firstTry      = 64   // an age
	alwaysCounted = 4096 // generations
	growthEffort  = 1 << 24
)

// step advances the world. Counting each generation slows it severalfold, so an old world is
// counted only just before a try, or when it already rises evenly from stride to stride.
func (g *growthWatch) step(stride int64) error {
	w := g.world
	if g.stride != stride {
		g.stride, g.eachStride = stride, nil
	}
	g.eachStride.add(w.Population())
	promising := g.age() < alwaysCounted || g.nextTry-g.age() <= g.age()/16 || g.eachStride.growthPeriod() > 0
	if !promising || w.Rule().World.Finite() || g.size() > g.effortLeft {
		g.eachGeneration = nil
		return w.Step(g.ctx, stride)
	}
	for goal := w.Generation() + stride; w.Generation() < goal && g.ctx.Err() == nil; {
		counts, err := w.StepCounting(goal-w.Generation(), sim.Slice, automaton.Counting{Origin: g.start, Every: 1})
		if err != nil {
			return err
		}
		for _, count := range counts {
			g.eachGeneration.add(count.Population.Capped())
			g.peak = max(g.peak, count.Population.Capped())
		}
	}
	return g.ctx.Err()
}

// series is the latest populations, at equal intervals.
type series []int64

const longestGrowthPeriod = 1 << 15 // intervals

func (s *series) add(population int64) {
	*s = append(*s, population)
	if len(*s) > 8*longestGrowthPeriod {
		*s = slices.Delete(*s, 0, 4*longestGrowthPeriod)
	}
}

// growthPeriod is the fewest intervals in which the population has lately risen by as much as in those
// before, or 0. The rise may depend on the phase, because a spaceship's population does.
func (s series) growthPeriod() int64 {
	last := len(s) - 1
	for lag := 1; lag <= min(last/3, longestGrowthPeriod); lag++ {
		t, oldest := last, last-max(lag, last/4)
		for t >= oldest && s[t]-s[t-lag] == s[t-lag]-s[t-2*lag] {
			t--
		}
		if t < oldest && s[last] <= s[last-lag] {
			return 0 // the population is steady, but it repeats or falls
		}
		if t < oldest {
			return int64(lag)
		}
	}
	return 0
}

// tryProof does nothing unless a try is due. Tries are costly, so they come ever more seldom.
func (g *growthWatch) tryProof() (growth object.Growth, proved bool) {
	if g.age() < g.nextTry && g.age() < g.Limit {
		return growth, false
	}
	period := object.LCM(g.eachGeneration.growthPeriod(), g.space.BackgroundPeriod())
	if period == 0 {
		g.nextTry = g.age() + g.age()/2
		return growth, false
	}
	g.nextTry = 2 * g.age()
	// An engine that comes back mirrored or turned has a period several times that of its population.
	for _, times := range []int64{1, 2, 3, 4, 6} {
		cost := times * period * g.size() * int64(g.world.Rule().Range())
		if !proved && cost <= g.effortLeft {
			g.effortLeft -= cost
			growth, proved = g.space.Growth(g.ctx, g.cells(), g.world.Generation(), times*period)
		}
	}
	return growth, proved
}

func (s *search) describeGrowth(g *object.Growth) error {
	a := &s.answer
	a.Kind = Gun
	if g.Engine.Moves() {
		a.Kind = Puffer
	}
	a.setPeriod(s.space.LeastPeriod(g))
	a.Emits = s.count(s.space, g.Made)
	s.classify(s.space, g.Made)
	for code := range a.Emits {
		a.Emits[code] /= g.Engine.Period / a.Period
	}
	settles, err := s.whenGrowthBegan(g)
	a.Settles = &settles
	return err
}

// whenGrowthBegan returns the first generation from which the growth is steady. Every cell then comes back
// after the common period, moved as the engine or one of the objects moves, and each period adds as many cells.
func (s *search) whenGrowthBegan(g *object.Growth) (int64, error) {
	all := slices.Concat([]object.Object{g.Engine}, g.Made, g.Others)
	period := int64(1)
	for _, o := range all {
		period = object.LCM(period, o.Period)
	}
	var moves []patterns.Point
	for _, o := range all {
		if move := o.MoveIn(period); !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	return s.firstWhen(s.start, g.Engine.Generation, func() (bool, error) {
		before, first := s.cells(), s.world.Population()
		if err := s.world.Step(s.ctx, period); err != nil {
			return false, err
		}
		after, population := s.grid(), s.world.Population()
		isLost := func(c object.Cell) bool {
			return !slices.ContainsFunc(moves, func(m patterns.Point) bool {
				return after.At(c.X+m.X, c.Y+m.Y).State == c.State
			})
		}
		err := s.world.Step(s.ctx, period)
		risesEvenly := s.world.Population()-population == population-first
		return risesEvenly && !slices.ContainsFunc(before, isLost), err
	})
}
