package cpu

import (
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// stepper is a family's way of stepping a tile. Threads share it.
type stepper interface {
	// deepest is the most generations in a pass.
	deepest() int
	// cost is a pass over one cell, in generations of Life.
	cost(depth int) int
	// prepare does now what the first step would.
	prepare()
	// step writes the job's window to the other bank, and returns the job's new Changed.
	step(w *worker, job *tile.Job, p pass) tile.Box
}

// pass is so many generations from those in a bank.
type pass struct {
	bank, depth int
	generation  int64
}

// stepperFor is the one place where the CPU engine tells the families apart.
func (b *backend) stepperFor(r rule.Rule, seed uint64) stepper {
	switch tile.FamilyOf(r, b.kind.Colored) {
	case tile.Random:
		return newRandomStepper(b, r, seed)
	case tile.Inheriting:
		return newColorStepper(b, r)
	default:
		return newLogicStepper(b, r)
	}
}

// oneByOne is the cost of a generation that takes cells one at a time.
const oneByOne = 32
