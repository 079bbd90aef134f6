package cpu

import (
	"encoding/binary"
	"sync"

	"github.com/lifegl/lifegl/engine/cpu/internal/sums"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// rangedStepper runs Larger than Life, a tile.Region at a time.
type rangedStepper struct {
	*backend
	sums func() *sums.Rule
}

func newRangedStepper(b *backend, r rule.Rule) rangedStepper {
	compile := func() *sums.Rule {
		return sums.New(r.Definition().Ranged, tile.RegionSide(r.Range()), b.kernels.target)
	}
	return rangedStepper{b, sync.OnceValue(compile)}
}

func (rangedStepper) deepest() int { return 1 }
func (rangedStepper) cost(int) int { return cellByCellCost }
func (s rangedStepper) prepare()   { s.sums() }

func (s rangedStepper) step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box) {
	regions, counter := tile.RegionsOf(jobs, tile.RegionSide(p.ruleRange), 64), s.sums()
	s.each(len(regions), parallel, func(w *worker, number int) {
		region := &regions[number]
		width, height := region.Size()
		counter.Begin(&w.sums, width, height)
		for _, m := range region.Cells(s.find, counter.Margin, p.ruleRange) {
			copyAlive(&w.sums.Alive, s.slots[m.From].planes[p.bank], m)
		}
		counter.Count(&w.sums)
		for _, i := range region.Jobs {
			left, top := region.CornerOf(jobs[i])
			changed[i] = s.age(&w.sums, jobs[i], left, top, p.bank)
		}
	})
}

func copyAlive(to *sums.Bitmap, planes []plane, m tile.Move) {
	from := m.Box.Move(-m.DX, -m.DY)
	if len(planes) == 1 && from.X1-from.X0 == tile.Side && m.DX%8 == 0 { // as most are, which is quicker
		for y := from.Y0; y < from.Y1; y++ {
			*(*[rowBytes]byte)(to.From(int(m.DX), int(y+m.DY))) = *planes[0].row(y)
		}
		return
	}
	for w := from.X0 / 64; w*64 < from.X1; w++ {
		mask := from.Mask(64 * w)
		for y := from.Y0; y < from.Y1; y++ {
			alive := planes[0].word(y, w) & mask
			for higher := 1; higher < len(planes); higher++ {
				alive &^= planes[higher].word(y, w)
			}
			to.Add(int(64*w+m.DX), int(y+m.DY), alive)
		}
	}
}

// age writes a job's window, whose tile has its corner at (left, top) in the region. A cell that is born or dies or is
// dying goes on to the next state, and from the last to 0.
func (s rangedStepper) age(region *sums.Region, job *tile.Job, left, top, bank int) tile.Box {
	own, window, last := s.slots[job.Slots[tile.Self]].planes, job.Window, uint64(s.rule.States()-1)
	from, to := own[bank], own[bank^1]
	var masks, columns columnSet
	for w := range masks {
		masks[w] = window.Mask(int32(64 * w))
	}
	firstWord, endWord := uint(window.X0/64), min(uint(window.X1+63)/64, rowBytes/8)
	firstRow, endRow := window.Y1, window.Y0
	for y := window.Y0; y < window.Y1; y++ {
		born := (*[rowBytes]byte)(region.Born.From(left, top+int(y)))
		survives := (*[rowBytes]byte)(region.Survives.From(left, top+int(y)))
		before, after := from[0].row(y), to[0].row(y)
		var inRow uint64
		for w := firstWord; w < endWord; w++ {
			odd := binary.LittleEndian.Uint64(before[8*w:])
			changes := odd&^binary.LittleEndian.Uint64(survives[8*w:]) | ^odd&binary.LittleEndian.Uint64(born[8*w:])
			changes &= masks[w]
			if len(from) == 1 {
				binary.LittleEndian.PutUint64(after[8*w:], odd^changes)
			} else {
				changes = countUp(to, from, y, int32(w), changes, masks[w], last)
			}
			columns[w] |= changes
			inRow |= changes
		}
		if inRow != 0 {
			firstRow, endRow = min(firstRow, y), y+1
		}
	}
	return tile.Around(&columns, firstRow, endRow)
}

// countUp takes some cells of a word to their next state, and the dying ones within a mask. It returns all those.
func countUp(to, from []plane, y, w int32, cells, mask, lastState uint64) (changed uint64) {
	isLast := ^uint64(0)
	for p := range from {
		if p > 0 {
			cells |= from[p].word(y, w) & mask
		}
		isLast &= from[p].word(y, w) | (lastState>>p&1 - 1)
	}
	carry := cells
	for p := range from {
		old := from[p].word(y, w)
		to[p].setWord(y, w, (old^carry)&^(isLast&cells))
		carry &= old
	}
	return cells
}
