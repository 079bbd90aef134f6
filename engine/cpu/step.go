package cpu

import (
	"slices"

	"github.com/lifegl/lifegl/engine/cpu/internal/inherit"
	"github.com/lifegl/lifegl/engine/cpu/internal/sums"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
)

// worker is one thread's scratch space. It is large enough for the allocator to give it pages of its
// own, which aligns the arrays at its start for vector loads.
type worker struct {
	cells        packedCells
	live         [2]transposedCells // the cells in state 1, and their next generation
	otherCells   packedCells        // under colour, the generation before or after that in cells
	packedInside packedCells        // the cells that lie within the world's walls
	inside       transposedCells    // the same

	directions [2]direction // from live[0] to live[1], and back

	states    *transposedPlanes // for a rule with several planes
	draws     drawScratch       // for a random rule
	blender   *inherit.Blender  // for colour
	tables    *tableScratch     // for a rule table
	sums      sums.Region       // for Larger than Life
	blockRows [view.PageSide]uint64
}

// worthThreads is the work, in cell updates, that pays for waking other cores.
const worthThreads = 4 << 20

func (b *backend) isWorthThreads(jobs []*tile.Job) bool {
	var cells int64
	for i := 0; i < len(jobs) && cells <= worthThreads; i++ {
		cells += jobs[i].Window.Area()
	}
	return cells*int64(b.stepper.cost(b.depth)) > worthThreads
}

func (b *backend) Plan(jobs []*tile.Job, depth int) {
	b.jobs = jobs
	b.depth = depth
	b.patches = b.patches[:0]
}

// Submit does the work at once, so nothing may be queued behind it.
func (b *backend) Submit(batch tile.Batch) {
	jobs := b.jobs[batch.First:batch.End]
	parallel := b.isWorthThreads(jobs)
	b.boxes = slices.Grow(b.boxes[:0], len(jobs))[:len(jobs)]
	p := pass{bank: batch.Front, generation: batch.Generation, depth: b.depth, ruleRange: b.rule.Range()}
	for range batch.Passes {
		if batch.First == 0 && len(b.patches) > 0 {
			b.copyPatches(p.bank, parallel)
		}
		if b.kind.Colored {
			// Every halo is copied before any tile's colours change.
			b.each(len(jobs), parallel, func(_ *worker, i int) { b.copyHalo(jobs[i], p) })
		}
		b.stepper.step(jobs, p, parallel, b.boxes)
		p.bank ^= 1
		p.generation += int64(p.depth)
	}
	b.changes = b.changes[:0]
	for i, box := range b.boxes {
		if box != jobs[i].Changed {
			b.changes = append(b.changes, tile.Change{Job: int32(batch.First + i), Box: box})
		}
	}
}

func (b *backend) Collect() tile.Outcome { return tile.Outcome{Changes: b.changes} }
