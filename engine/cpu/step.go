package cpu

import (
	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/internal/view"
)

// worker is one thread's scratch space. It is large enough for the allocator to
// give it pages of its own, which aligns the sheets for vector loads.
type worker struct {
	cells      sheet
	woven      [2]weave // the cells, and their next generation
	other      sheet    // red cells, or the generation before
	stencil    sheet
	walls      weave // the stencil, woven
	threeState threeStateRows
	blockRows  [view.PageSide]uint64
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
	from, to := first, end
	if !b.rule.FillsEmptySpace() {
		from, to = w.cells.occupied(first, end)
	}
	if reach := depth*l.stride + haloBytes; from < to {
		needed := job.Window.Grow(depth - 1)
		walled := needed.Intersect(job.Inside) != needed
		if walled {
			w.stencil.stencil(&l, job.Inside)
		}
		b.stepString(w, int(max(from-reach, first)), int(min(to+reach, end)), int(l.stride), int(depth), walled)
	}

	own := b.slots[job.Slots[tile.Self]]
	before, after := &own.planes[side][0], &own.planes[side^1][0]
	changed := b.scatter(after, before, &w.cells, &l, job.Window)
	if b.kind == tile.Colored {
		b.colorBirths(job, changed, before, after, &w.other, &l)
	}
	return changed
}

// stepString steps at least the bytes from..to of the worker's cells.
func (b *backend) stepString(w *worker, from, to, stride, depth int, walled bool) {
	k := b.kernels
	length := (max((to-from+7)/8, stride+1) + k.vectorBytes - 1) &^ (k.vectorBytes - 1)
	k.transpose(w.woven[0].strand(0), strandBytes, w.cells[from:], length, length)
	if walled {
		k.transpose(w.walls.strand(0), strandBytes, w.stencil[from:], length, length)
	}
	for g := range depth {
		next := &w.woven[g&1^1]
		if k.generation(next, &w.woven[g&1], b.terms, stride, length); walled {
			next.keepOnly(&w.walls, length)
		}
	}
	k.transpose(w.cells[from:], length, w.woven[depth&1].strand(0), strandBytes, length)
}
