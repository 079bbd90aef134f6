package cpu

import (
	"slices"

	"github.com/lifegl/lifegl/engine/cpu/internal/inherit"
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
)

// worker is one thread's scratch space. It is large enough for the allocator to
// give it pages of its own, which aligns the sheets for vector loads.
type worker struct {
	cells     sheet
	woven     [2]weave // the live cells, and their next generation
	other     sheet    // under colour, the generation beside that in cells
	stencil   sheet
	walls     weave // the stencil, woven
	draws     drawScratch
	blender   *inherit.Blender
	states    *weaves // the planes of a rule with several, which change in place
	memory    machine.Memory
	blockRows [view.PageSide]uint64
}

// worthThreads is the work, in cell updates, that pays for waking other cores.
const worthThreads = 4 << 20

func (b *backend) Plan(jobs []*tile.Job, depth int) {
	b.jobs, b.depth, b.patches = jobs, depth, b.patches[:0]
}

// Submit does the work at once, so nothing may be queued behind it.
func (b *backend) Submit(batch tile.Batch) {
	jobs, work := b.jobs[batch.First:batch.End], int64(0)
	for i := 0; i < len(jobs) && work <= worthThreads; i++ {
		work += jobs[i].Window.Area()
	}
	work *= int64(b.stepper.cost(b.depth))
	b.boxes = slices.Grow(b.boxes[:0], len(jobs))[:len(jobs)]
	for done := range batch.Passes {
		p := pass{bank: batch.Front ^ done&1, depth: b.depth, generation: batch.Generation + int64(done*b.depth)}
		if batch.First == 0 && len(b.patches) > 0 {
			b.copyPatches(p.bank, work > worthThreads)
		}
		if b.kind.Colored {
			// Every halo is copied before any tile's colours change.
			b.each(len(jobs), work > worthThreads, func(_ *worker, i int) { b.copyHalo(jobs[i], p) })
		}
		b.each(len(jobs), work > worthThreads, func(w *worker, i int) { b.boxes[i] = b.stepper.step(w, jobs[i], p) })
	}
	b.changes = b.changes[:0]
	for i, box := range b.boxes {
		if box != jobs[i].Changed {
			b.changes = append(b.changes, tile.Change{Job: int32(batch.First + i), Box: box})
		}
	}
}

func (b *backend) Collect() tile.Outcome { return tile.Outcome{Changes: b.changes} }
