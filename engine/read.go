package engine

import (
	"iter"
	"math/bits"

	"github.com/lifegl/lifegl/internal/noise"
	"github.com/lifegl/lifegl/patterns"
)

// Pattern reads the whole world back from the device.
func (w *World) Pattern() (*patterns.Pattern, error) {
	cells := w.Cells(everywhere)
	return &patterns.Pattern{Rule: w.rule, Generation: w.generation, Seed: w.seed, Colored: w.Colored(), Cells: cells}, w.Err()
}

// Cells reads an area back from the device.
func (w *World) Cells(area patterns.Rect) *patterns.Grid {
	cells := new(patterns.Grid)
	for run := range w.runs(area) {
		if run.colors == nil {
			cells.AddWord(run.x, run.y, run.word)
			continue
		}
		for rest := run.word[0]; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			cells.Set(run.x+int64(i), run.y, patterns.Cell{State: 1, Color: patterns.Color(run.colors[i])})
		}
	}
	return cells
}

// Checksum equals the Checksum of the world's Cells, without holding them all.
func (w *World) Checksum() uint64 {
	var sum uint64
	for run := range w.runs(everywhere) {
		sum += noise.StateSum(run.x, run.y, 1, run.word[0]) + noise.StateSum(run.x, run.y, 2, run.word[1])
		for rest := run.word[0]; run.colors != nil && rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			sum += noise.ColorSum(run.x+int64(i), run.y, run.colors[i])
		}
	}
	return sum
}

// run is 64 cells of a row. Its colours are valid until the next run is yielded.
type run struct {
	x, y   int64
	word   patterns.Word
	colors []uint32
}

// runs yields the non-empty cells of an area.
func (w *World) runs(area patterns.Rect) iter.Seq[run] {
	return func(yield func(run) bool) {
		data := w.scratch
		clear(data.Planes[:])
		for _, n := range w.within(area) {
			part := n.part(area)
			if !n.stale {
				part = part.Intersect(n.summary.Bounds)
			}
			if part.Empty() {
				continue
			}
			if w.backend.Read(n.slot, w.front, data); w.Err() != nil {
				return
			}
			for x := part.X0 &^ 63; x < part.X1; x += 64 {
				mask := part.Mask(x)
				for y := part.Y0; y < part.Y1; y++ {
					r := run{x: n.x + int64(x), y: n.y + int64(y)}
					r.word = patterns.Word{data.Planes[0][y][x/64] & mask, data.Planes[1][y][x/64] & mask}
					if w.Colored() {
						r.colors = data.Colors[y][x : x+64]
					}
					if r.word != (patterns.Word{}) && !yield(r) {
						return
					}
				}
			}
		}
	}
}

// everywhere is wider than the valid coordinates, which a pattern can outgrow.
var everywhere = patterns.Centered(1<<62, 1<<62)
