package cpu

import (
	"sync"

	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// logicStepper runs a rule as bitwise logic. A pass over a tile gathers the job's window with its halo
// as packedCells, transposes them, steps them several generations while they are in the cache,
// transposes them back, and scatters the window into the tile's other bank.
type logicStepper struct {
	*backend
	// loops compiles at the first step, so that a world that only holds a snapshot compiles nothing.
	loops func() *ruleLoops
	fills bool // whether empty space needs stepping
	// maxDepth is the most generations in a pass for which a tile's halo is wide enough.
	maxDepth int
}

func newLogicStepper(b *backend, r rule.Rule) *logicStepper {
	compile := func() *ruleLoops { return compileRule(logic.Of(r), b.kind.Planes, b.kernels.target) }
	return &logicStepper{
		backend:  b,
		loops:    sync.OnceValue(compile),
		fills:    r.FillsEmptySpace(),
		maxDepth: min(tile.MaxDepth, tile.Halo/r.Range()),
	}
}

func (s *logicStepper) prepare()           { s.loops() }
func (s *logicStepper) deepest() int       { return s.maxDepth }
func (s *logicStepper) cost(depth int) int { return (depth + 3) * s.kind.Planes }

// roundUp rounds to a multiple of a power of two.
func roundUp(n, multiple int) int { return (n + multiple - 1) &^ (multiple - 1) }

// span is the packed bytes that are stepped: eight bands of that length, from an offset on.
type span struct{ from, length int }

// spanOf covers some bytes with bands that are whole vectors, and longer than a row.
func (s *logicStepper) spanOf(l *layout, from, to int32) span {
	length := max((to-from+7)/8, l.stride+1)
	return span{from: int(from), length: roundUp(int(length), s.kernels.vectorBytes)}
}

// activeSpan returns the part of the cells in which any may live during a pass, if there is one.
func (s *logicStepper) activeSpan(cells *packedCells, l *layout, p pass) (part span, found bool) {
	from, to := int32(margin), l.end()
	if !s.fills {
		from, to = cells.occupied(from, to)
	}
	reach := p.halo()*l.stride + haloBytes
	return s.spanOf(l, max(from-reach, margin), min(to+reach, l.end())), from < to
}

func (s *logicStepper) transpose(into *transposedCells, from *packedCells, part span) {
	s.kernels.transpose(into.at(0), stripeBytes, from[part.from:], part.length, part.length)
}

func (s *logicStepper) transposeBack(into *packedCells, from *transposedCells, part span) {
	s.kernels.transpose(into[part.from:], part.length, from.at(0), stripeBytes, part.length)
}

func (s *logicStepper) step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box) {
	s.stepEach(jobs, p, parallel, changed, s.stepJob)
}

func (s *logicStepper) stepJob(w *worker, job *tile.Job, p pass) tile.Box {
	l := newLayout(job, p.halo())
	if s.kind.Planes > 1 {
		return s.stepPlanes(w, job, &l, p)
	}
	s.gather(&w.cells, &l, job, p.bank, 0)
	if part, found := s.activeSpan(&w.cells, &l, p); found {
		s.transpose(&w.live[0], &w.cells, part)
		s.generations(w, job.Window, job.Inside, &l, part, p, nil)
		s.transposeBack(&w.cells, &w.live[p.depth&1], part)
	}
	own := s.slots[job.Slots[tile.Self]].planes
	return s.scatter(&own[p.bank^1][0], &own[p.bank][0], &w.cells, &l, job.Window)
}

// stepPlanes is stepJob for a rule with several planes. Their states change in place, and the cells in
// state 1 are kept apart, since those are all that neighbours look at.
func (s *logicStepper) stepPlanes(w *worker, job *tile.Job, l *layout, p pass) (changed tile.Box) {
	if w.states == nil {
		w.states = new(transposedPlanes)
	}
	part := s.spanOf(l, margin, l.end())
	for plane := range s.kind.Planes {
		s.gather(&w.cells, l, job, p.bank, plane)
		s.transpose(w.states.plane(plane), &w.cells, part)
	}
	s.generations(w, job.Window, job.Inside, l, part, p, nil)
	own := s.slots[job.Slots[tile.Self]].planes
	for plane := range s.kind.Planes {
		s.transposeBack(&w.cells, w.states.plane(plane), part)
		changed = changed.Union(s.scatter(&own[p.bank^1][plane], &own[p.bank][plane], &w.cells, l, job.Window))
	}
	return changed
}

// generations steps w.live[0] through a pass, to and fro between it and w.live[1]. Unless visit is nil,
// it gets each new generation, with the number of generations that are left.
func (s *logicStepper) generations(
	w *worker, window, inside tile.Box, l *layout, part span, p pass, visit func(cells *transposedCells, left int),
) {
	// A cell born beyond a wall matters only if it can reach the window in the generations after the first.
	needed := window.Grow(p.haloFor(p.depth - 1))
	walled := needed.Intersect(inside) != needed
	if walled {
		w.packedInside.setToBox(l, inside)
		s.transpose(&w.inside, &w.packedInside, part)
	}
	loops := s.loops()
	loops.point(w, int(l.stride), part.length)
	if loops.findWalls != nil {
		// Walls never change, so the cells beside them are found once, and kept as one more plane of the states.
		loops.findWalls.Run(&w.directions[1].memory, part.length)
		loops.fillBorders(&w.directions[0])
		loops.findNearWalls.Run(&w.directions[0].memory, part.length)
	}
	if loops.findAlive != nil {
		loops.findAlive.Run(&w.directions[1].memory, part.length) // which writes w.live[0]
	}
	for g := range p.depth {
		d := &w.directions[g&1]
		loops.step(d, p.generation+int64(g))
		if walled {
			d.to.keepOnly(&w.inside, part.length)
		}
		if visit != nil {
			visit(d.to, p.depth-1-g)
		}
	}
}
