package cpu

import (
	"sync"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/lookup"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// tableStepper runs a rule table that has no circuit. It cuts a window into the blocks that lookup takes.
type tableStepper struct {
	*backend
	table func() *lookup.Rule
}

// tableScratch has each plane of a window with its halo, before and after a pass.
type tableScratch struct {
	before, after [automaton.MostPlanes]packedCells
	block         lookup.Block
}

func newTableStepper(b *backend, r rule.Rule) tableStepper {
	return tableStepper{b, sync.OnceValue(func() *lookup.Rule { return lookup.New(r.Definition().Tree()) })}
}

// deepest leaves three quarters of a block's side for the result.
func (tableStepper) deepest() int       { return lookup.Side / 8 }
func (tableStepper) cost(depth int) int { return depth * cellByCellCost }
func (s tableStepper) prepare()         { s.table() }

func (s tableStepper) step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box) {
	s.stepEach(jobs, p, parallel, changed, s.stepJob)
}

func (s tableStepper) stepJob(w *worker, job *tile.Job, p pass) (changed tile.Box) {
	if w.tables == nil {
		w.tables = new(tableScratch)
	}
	// Blocks begin at whole bytes, and so are copied without shifting.
	const halo, side = 8, lookup.Side - 2*8
	t, l, window := w.tables, newLayout(job, p.halo()), job.Window
	for plane := range s.kind.Planes {
		s.gather(&t.before[plane], &l, job, p.bank, plane)
	}
	for y := window.Y0; y < window.Y1; y += side {
		for x := window.X0 &^ 7; x < window.X1; x += side {
			result := tile.Box{X0: x, Y0: y, X1: x + side, Y1: y + side}.Intersect(window)
			s.stepBlock(t, &l, x-halo, y-halo, result, job.Inside, p.depth)
		}
	}
	own := s.slots[job.Slots[tile.Self]].planes
	for plane := range s.kind.Planes {
		changed = changed.Union(s.scatter(&own[p.bank^1][plane], &own[p.bank][plane], &t.after[plane], &l, window))
	}
	return changed
}

// stepBlock works out some of the cells of the block whose corner is at (left, top).
func (s tableStepper) stepBlock(t *tableScratch, l *layout, left, top int32, result, inside tile.Box, depth int) {
	regionOf := func(b tile.Box) lookup.Region {
		return lookup.Region{Columns: b.Mask(left), Rows: tile.Box{X0: b.Y0, X1: b.Y1}.Mask(top)}
	}
	needed, columns := result.Grow(int32(depth)), result.Mask(left)
	for plane := range s.kind.Planes {
		for y := needed.Y0; y < needed.Y1; y++ {
			t.block.Planes[plane][y-top] = load(t.before[plane][:], int(l.offset(left, y)))
		}
	}
	s.table().Step(&t.block, regionOf(needed), regionOf(inside), depth)
	for plane := range s.kind.Planes {
		after := t.after[plane][:]
		for y := result.Y0; y < result.Y1; y++ {
			at := int(l.offset(left, y))
			store(after, at, load(after, at)&^columns|t.block.Planes[plane][y-top]&columns)
		}
	}
}
