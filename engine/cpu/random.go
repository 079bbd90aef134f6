package cpu

import (
	"sync"

	"github.com/lifegl/lifegl/engine/cpu/internal/draw"
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// randomStepper runs the three-state rule.
type randomStepper struct {
	*backend
	seed uint64
	// rule compiles at the first step, so that a world that only holds a snapshot compiles nothing.
	rule func() *draw.Rule
}

func newRandomStepper(b *backend, r rule.Rule, seed uint64) *randomStepper {
	compile := func() *draw.Rule { return draw.NewRule(tile.NewChances(r), b.kernels.target) }
	return &randomStepper{backend: b, seed: seed, rule: sync.OnceValue(compile)}
}

func (s *randomStepper) prepare()   { s.rule() }
func (*randomStepper) deepest() int { return 1 }
func (*randomStepper) cost(int) int { return cellByCellCost }

// drawScratch is a thread's copy of a window, with a column on each side, and one column of its result.
type drawScratch struct {
	*draw.Drawer
	cells, next draw.Columns
}

func (s *randomStepper) step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box) {
	s.stepEach(jobs, p, parallel, changed, s.stepJob)
}

// stepJob returns a box around the cells that had a chance to change.
func (s *randomStepper) stepJob(w *worker, job *tile.Job, p pass) (restless tile.Box) {
	if w.draws.Drawer == nil {
		w.draws = drawScratch{
			Drawer: draw.NewDrawer(),
			cells:  draw.NewColumns(tile.Side/draw.Width + 2),
			next:   draw.NewColumns(1),
		}
	}
	scratch := &w.draws
	window := job.Window
	window.X0 &^= draw.Width - 1
	window.X1 = min(int32(roundUp(int(window.X1), draw.Width)), job.Width)
	s.gatherColumns(w, job, window, p)

	columnsKey, rowsKey := noise.DrawKeys(s.seed, p.generation)
	rows := int(window.Y1 - window.Y0)
	scratch.Begin(s.rule(), draw.Keys{Columns: columnsKey, Rows: rowsKey}, job.Y+int64(window.Y0), rows)
	back := s.slots[job.Slots[tile.Self]].planes[p.bank^1]
	for column, x := 0, window.X0; x < window.X1; column, x = column+1, x+draw.Width {
		box := scratch.Step(scratch.next, scratch.cells.From(column), job.X+int64(x), int(job.Width-x))
		restless = restless.Union(box.Move(x, window.Y0))
		for plane := range back {
			draw.ToRows(back[plane][window.Y0*rowBytes+x/8:], scratch.next.Rows(plane, 0, rows))
		}
	}
	return restless
}

// gatherColumns copies a window of whole words, with the cells around it, into the worker's columns.
func (s *randomStepper) gatherColumns(w *worker, job *tile.Job, window tile.Box, p pass) {
	l := wideLayout(window, p.halo())
	rows := int(l.Y1 - l.Y0)
	for plane := range s.kind.Planes {
		s.gather(&w.cells, &l, job, p.bank, plane)
		// Of the outer columns only the nearest cell matters, and the rest is whatever lies there in w.cells.
		for column, x := 0, window.X0-draw.Width; x < window.X1+draw.Width; column, x = column+1, x+draw.Width {
			draw.FromRows(w.draws.cells.From(column).Rows(plane, -1, rows-1), w.cells[l.offset(x, l.Y0):])
		}
	}
}
