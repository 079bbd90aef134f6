package cpu

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/lifegl/lifegl/engine/cpu/internal/sums"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// rangedStepper runs Larger than Life. It takes the jobs of a square together, so that they share one halo.
type rangedStepper struct {
	*backend
	squareShift int
	sums        func() *sums.Rule
}

func newRangedStepper(b *backend, r rule.Rule) rangedStepper {
	shift := max(bits.Len(uint(r.Range()))+2, tile.Shift+1) // a square is at least four times the range
	compile := func() *sums.Rule { return sums.New(r.Definition().Ranged, 1<<shift, b.kernels.target) }
	return rangedStepper{b, shift, sync.OnceValue(compile)}
}

func (rangedStepper) deepest() int { return 1 }
func (rangedStepper) cost(int) int { return cellByCellCost }
func (s rangedStepper) prepare()   { s.sums() }

// windowInWorld begins at a whole word of the tile.
func windowInWorld(job *tile.Job) patterns.Rect {
	w := job.Window
	w.X0 &^= 63
	return patterns.Rect{
		X: job.X + int64(w.X0), Y: job.Y + int64(w.Y0), Width: int64(w.X1 - w.X0), Height: int64(w.Y1 - w.Y0),
	}
}

func (s rangedStepper) step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box) {
	var squares [][]int
	numbers := map[patterns.Point]int{}
	for i, job := range jobs {
		at := patterns.Point{X: job.X >> s.squareShift, Y: job.Y >> s.squareShift}
		if _, known := numbers[at]; !known {
			numbers[at], squares = len(squares), append(squares, nil)
		}
		squares[numbers[at]] = append(squares[numbers[at]], i)
	}
	s.each(len(squares), parallel, func(w *worker, square int) {
		var area patterns.Rect
		for _, i := range squares[square] {
			area = area.Union(windowInWorld(jobs[i]))
		}
		s.count(&w.sums, area, p)
		for _, i := range squares[square] {
			changed[i] = s.age(&w.sums, jobs[i], int(jobs[i].X-area.X), int(jobs[i].Y-area.Y), p.bank)
		}
	})
}

// count finds which of an area's cells would be born, and which would survive.
func (s rangedStepper) count(region *sums.Region, area patterns.Rect, p pass) {
	counter := s.sums()
	counter.Begin(region, int(area.Width), int(area.Height))
	margin, reach := int64(counter.Margin), int64(p.ruleRange)
	for _, m := range s.find(area.X-margin, area.Y-reach, int32(area.Width+margin+reach), int32(area.Height+2*reach)) {
		copyAlive(&region.Alive, s.slots[m.From].planes[p.bank], m)
	}
	counter.Count(region)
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
