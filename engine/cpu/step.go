package cpu

import (
	"github.com/lifegl/lifegl/internal/tile"
)

// worker is one thread's scratch space. It is large enough for the allocator to
// give it pages of its own, which aligns the sheets for vector loads.
type worker struct {
	cells      sheet
	ones, twos sheet // the bits of each cell's sum with its left and right neighbours
	other      sheet // red cells, or the generation before
	stencil    sheet
	threeState threeStateRows
}

// worthThreads is the work, in cell updates, that pays for waking other cores.
const worthThreads = 4 << 20

func (b *backend) Step(batch tile.Batch) {
	work := int64(0)
	for i := range batch.Jobs {
		work += batch.Jobs[i].Window.Area()
	}
	if b.kind == tile.Plain {
		work *= int64(batch.Depth + 3)
	} else {
		work *= 32
	}
	for pass := range batch.Passes {
		side := batch.Front ^ pass&1
		b.each(len(batch.Jobs), work > worthThreads, func(w *worker, i int) {
			if job := &batch.Jobs[i]; b.kind == tile.ThreeState {
				job.Changed = b.stepThreeState(w, job, side, batch.Generation+int64(pass))
			} else {
				job.Changed = b.stepTwoState(w, job, side, int32(batch.Depth))
			}
		})
	}
}

func (b *backend) stepTwoState(w *worker, job *tile.Job, side int, depth int32) tile.Box {
	l := newLayout(job, depth)
	b.gather(&w.cells, &l, job, side, 0)
	first, end := int32(margin), l.offset(l.X0, l.Y1)
	if b.kind == tile.Colored {
		copy(w.other[first:end], w.cells[first:end])
	}
	needed := job.Window.Grow(depth - 1)
	walled := needed.Intersect(job.Inside) != needed
	if walled {
		w.stencil.stencil(&l, job.Inside)
	}

	// Each generation, life can spread by a row and the valid rows shrink by one.
	from, to := first, end
	if !b.rule.FillsEmptySpace() {
		from, to = w.cells.occupied(first, end)
	}
	for g := int32(1); g <= depth && from < to; g++ {
		from, to = max(from-l.stride-1, first+g*l.stride), min(to+l.stride+1, end-g*l.stride)
		b.kernels.generation(w, b.terms, int(l.stride), int(from), int(to))
		if walled {
			w.cells.keepOnly(&w.stencil, from, to)
		}
	}

	own := b.slots[job.Slots[tile.Self]]
	before, after := &own.planes[side][0], &own.planes[side^1][0]
	changed := scatter(after, before, &w.cells, &l, job.Window)
	if b.kind == tile.Colored {
		b.colorBirths(job, changed, before, after, &w.other, &l)
	}
	return changed
}
