package cpu

import (
	"sync"

	"github.com/lifegl/lifegl/engine/cpu/internal/inherit"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// colorStepper steps as logic does, and colours the newborns after each generation.
//
// Colours change in place, also in the cells just outside a window. That does no harm: such a cell got
// no new colour in the last pass, and so is born again with the colour that it already has.
type colorStepper struct {
	*logicStepper
	blend func() *inherit.Rule
}

func newColorStepper(b *backend, r rule.Rule) *colorStepper {
	compile := func() *inherit.Rule { return inherit.NewRule(r, b.kernels.target) }
	return &colorStepper{logicStepper: newLogicStepper(b, r), blend: sync.OnceValue(compile)}
}

func (s *colorStepper) prepare() {
	s.logicStepper.prepare()
	s.blend()
}

func (*colorStepper) cost(depth int) int { return cellByCellCost + 8*depth }

// windowOf widens a large window to the whole tile, where rows may be blended whole.
func windowOf(job *tile.Job) (window tile.Box, whole bool) {
	all := tile.Box{X1: job.Width, Y1: job.Height}
	if 4*job.Window.Area() >= 3*all.Area() {
		return all, true
	}
	return job.Window, false
}

// copyHalo brings in the colours of the neighbours' live cells that can reach the job's window.
func (b *backend) copyHalo(job *tile.Job, p pass) {
	window, _ := windowOf(job)
	reach := window.Grow(p.halo())
	own := b.slots[job.Slots[tile.Self]].colors
	lefts := [4]int32{-job.WestWidth, 0, job.Width, reach.X1}
	tops := [4]int32{-job.NorthHeight, 0, job.Height, reach.Y1}
	for direction, slot := range job.Slots {
		column, row := direction%3, direction/3
		halo := reach.Intersect(tile.Box{X0: lefts[column], Y0: tops[row], X1: lefts[column+1], Y1: tops[row+1]})
		if direction == tile.Self || slot == 0 || halo.Empty() {
			continue
		}
		dx, dy := lefts[column], tops[row]
		colors := b.slots[slot].colors
		for y := halo.Y0; y < halo.Y1; y++ {
			copy(own.Run(halo.X0, halo.X1, y), colors.Run(halo.X0-dx, halo.X1-dx, y-dy))
		}
	}
}

func (s *colorStepper) step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box) {
	s.stepEach(jobs, p, parallel, changed, s.stepJob)
}

func (s *colorStepper) stepJob(w *worker, job *tile.Job, p pass) tile.Box {
	if w.blender == nil {
		w.blender = inherit.NewBlender()
	}
	window, whole := windowOf(job)
	l := wideLayout(window, p.halo())
	own := &s.slots[job.Slots[tile.Self]]
	before, after := &w.cells, &w.otherCells
	s.gather(before, &l, job, p.bank, 0)
	if part, found := s.activeSpan(before, &l, p); found {
		copy(after[:l.end()], before[:])
		s.transpose(&w.live[0], before, part)
		s.generations(w, window, job.Inside, &l, part, p, func(next *transposedCells, left int) {
			s.transposeBack(after, next, part)
			// Further out the cells are wrong, because their neighbours lay beyond the halo.
			valid := window.Grow(p.haloFor(left))
			g := inherit.Generation{Before: before[:], After: after[:], Origin: 8 * l.offset(0, 0)}
			w.blender.Blend(s.blend(), own.colors, &g, valid, whole)
			before, after = after, before
		})
	}
	changed := s.scatter(&own.planes[p.bank^1][0], &own.planes[p.bank][0], before, &l, window)
	return changed.Union(w.blender.TakeChanges().Intersect(window))
}
