package cpu

import (
	"math/bits"

	"github.com/lifegl/lifegl/engine/cpu/internal/sums"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

// rangedStepper runs Larger than Life. It takes the jobs of a square together, so that they share one halo.
type rangedStepper struct {
	*backend
	sums *sums.Rule
}

func (rangedStepper) deepest() int { return 1 }
func (rangedStepper) cost(int) int { return cellByCellCost }
func (rangedStepper) prepare()     {}

func windowInWorld(job *tile.Job) patterns.Rect {
	w := job.Window
	return patterns.Rect{
		X: job.X + int64(w.X0), Y: job.Y + int64(w.Y0), Width: int64(w.X1 - w.X0), Height: int64(w.Y1 - w.Y0),
	}
}

func (s rangedStepper) step(jobs []*tile.Job, p pass, parallel bool, changed []tile.Box) {
	shift := max(bits.Len(uint(p.ruleRange))+2, tile.Shift+1) // a square is at least four times the range
	var squares [][]int
	numbers := map[patterns.Point]int{}
	for i, job := range jobs {
		at := patterns.Point{X: job.X >> shift, Y: job.Y >> shift}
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
	s.sums.Begin(region, int(area.Width), int(area.Height))
	reach := int64(p.ruleRange)
	for _, m := range s.find(area.X-reach, area.Y-reach, int32(area.Width+2*reach), int32(area.Height+2*reach)) {
		planes, from := s.slots[m.From].planes[p.bank], m.Box.Move(-m.DX, -m.DY)
		for w := from.X0 / 64; w*64 < from.X1; w++ {
			mask := from.Mask(64 * w)
			for y := from.Y0; y < from.Y1; y++ {
				alive := planes[0].word(y, w) & mask
				for higher := 1; higher < len(planes); higher++ {
					alive &^= planes[higher].word(y, w)
				}
				region.Alive.Add(int(64*w+m.DX), int(y+m.DY), alive)
			}
		}
	}
	s.sums.Count(region)
}

// age writes a job's window, whose tile has its corner at (left, top) in the region. A cell that is born or dies or is
// dying goes on to the next state, and from the last to 0.
func (s rangedStepper) age(region *sums.Region, job *tile.Job, left, top, bank int) tile.Box {
	own, window, states := s.slots[job.Slots[tile.Self]].planes, job.Window, s.rule.States()
	from, to := own[bank], own[bank^1]
	var columns columnSet
	firstRow, endRow := window.Y1, window.Y0
	for w := window.X0 / 64; w*64 < window.X1; w++ {
		mask, x := window.Mask(64*w), left+int(64*w)
		for y := window.Y0; y < window.Y1; y++ {
			odd, dying, isLast := from[0].word(y, w), uint64(0), ^uint64(0)
			for p := range from {
				if p > 0 {
					dying |= from[p].word(y, w)
				}
				isLast &= from[p].word(y, w) | (uint64(states-1)>>p&1 - 1)
			}
			born, survives := region.Born.At(x, top+int(y)), region.Survives.At(x, top+int(y))
			changes := (dying | odd&^survives | ^odd&born) & mask
			carry := changes
			for p := range from {
				cells := from[p].word(y, w)
				to[p].setWord(y, w, (cells^carry)&^(isLast&changes))
				carry &= cells
			}
			if changes != 0 {
				columns[w] |= changes
				firstRow, endRow = min(firstRow, y), max(endRow, y+1)
			}
		}
	}
	return tile.Around(&columns, firstRow, endRow)
}
