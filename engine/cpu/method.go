package cpu

import (
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// stepper is a method's way of stepping a tile. Threads share it.
type stepper interface {
	// deepest is the most generations in a pass.
	deepest() int
	// cost is the time of a pass, where a generation of Life on the same cells takes 1.
	cost(depth int) int
	// prepare compiles now what the first step would otherwise compile.
	prepare()
	// step writes the jobs' windows to the other bank, and gives each job's new Changed.
	step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box)
}

// stepEach is step for a method that takes one job at a time.
func (b *backend) stepEach(
	jobs []*tile.Job, p pass, parallel bool, changed []tile.Box, stepJob func(*worker, *tile.Job, pass) tile.Box,
) {
	b.each(len(jobs), parallel, func(w *worker, i int) { changed[i] = stepJob(w, jobs[i], p) })
}

// pass is some generations that a tile takes without a look at its neighbours in between.
type pass struct {
	bank       int   // which it reads
	generation int64 // that is in the bank
	depth      int   // how many generations it takes
	ruleRange  int   // how many cells a change can travel in each
}

// halo is how many cells around a window the pass must read.
func (p pass) halo() int32 { return p.haloFor(p.depth) }

// haloFor is the halo that so many generations need.
func (p pass) haloFor(generations int) int32 { return int32(generations * p.ruleRange) }

// stepperFor is the one place where the CPU engine tells the methods apart.
func (b *backend) stepperFor(r rule.Rule, seed uint64) stepper {
	switch tile.MethodOf(r, b.kind.Colored) {
	case tile.Random:
		return newRandomStepper(b, r, seed)
	case tile.Inheriting:
		return newColorStepper(b, r)
	case tile.Tabular:
		return newTableStepper(b, r)
	case tile.Ranged:
		return newRangedStepper(b, r)
	default:
		return newLogicStepper(b, r)
	}
}

// cellByCellCost is the cost of a generation that has work to do for each single cell.
const cellByCellCost = 32
