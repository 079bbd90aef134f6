package object

import (
	"math"
	"slices"

	"github.com/lifegl/lifegl/rule"
)

// A list of cells is stepped by sliding a window of 3×3 cells along its rows. The window jumps over
// empty space, so the cost depends on the number of cells and not on how far apart they lie.

const (
	middle      = 4  // the position of a window's own cell
	absent      = -1 // stands for the index of an empty cell
	wholeWindow = 1<<9 - 1
)

// window is the nine cells around x, y, in reading order.
type window struct {
	x, y  int64
	cells [9]int32 // indices into the list, or absent
	live  uint16   // a bit for each cell in state 1
}

func (w *window) stateAt(cells Cells, position int) uint8 {
	if w.cells[position] == absent {
		return 0
	}
	return cells[w.cells[position]].State
}

// scan visits each window with a cell in it, in reading order. It heeds a strip's walls or its joined edges.
func (s *Space) scan(cells Cells, visit func(*window)) {
	world := s.rule.World
	if world.Shape == rule.Plane {
		cells.scanPlane(visit)
		return
	}
	// A cell beside a joined edge gets a copy just outside the opposite edge.
	padded := slices.Clone(cells)
	for _, cell := range cells {
		for _, side := range [...]int64{-1, 1} {
			image := Cell{cell.X + side*world.Width, cell.Y + side*world.Height, cell.State}
			if world.Shape == rule.Torus && Grown(s.extent, 1).Contains(image.X, image.Y) {
				padded = append(padded, image)
			}
		}
	}
	// The visitor must see indices into its own list, and not into the padded one.
	originals := make([]int32, len(padded))
	for i, cell := range padded.Sorted() {
		cell.X, cell.Y, _ = world.Locate(cell.X, cell.Y)
		index, _ := slices.BinarySearchFunc(cells, cell, readingOrder)
		originals[i] = int32(index)
	}
	padded.scanPlane(func(w *window) {
		seen := *w
		for i, index := range seen.cells {
			if index != absent {
				seen.cells[i] = originals[index]
			}
		}
		if s.extent.Contains(w.x, w.y) {
			visit(&seen)
		}
	})
}

func (c Cells) scanPlane(visit func(*window)) {
	w := window{y: math.MinInt64}
	for top := 0; top < len(c); {
		w.y = max(w.y+1, c[top].Y-1)
		c.scanRow(top, &w, visit)
		for top < len(c) && c[top].Y < w.y {
			top++
		}
	}
}

// scanRow slides a window along the three rows around w.y, whose cells start at an index.
func (c Cells) scanRow(from int, w *window, visit func(*window)) {
	var next, end [3]int // the indices of each row's cells that have yet to enter the window
	for row := range 3 {
		next[row] = from
		for from < len(c) && c[from].Y == w.y-1+int64(row) {
			from++
		}
		end[row] = from
	}
	for {
		entering := int64(math.MaxInt64) // the column at the window's right
		for row := range 3 {
			if next[row] < end[row] {
				entering = min(entering, c[next[row]].X)
			}
		}
		if entering == math.MaxInt64 {
			return
		}
		w.cells = [9]int32{absent, absent, absent, absent, absent, absent, absent, absent, absent}
		w.live = 0
		// The window slides on until the last cell that entered has reached its left column.
		for last := entering; entering <= last+2; entering++ {
			w.x = entering - 1
			w.live = w.live >> 1 & 0b011_011_011
			for row := range 3 {
				w.cells[3*row], w.cells[3*row+1], w.cells[3*row+2] = w.cells[3*row+1], w.cells[3*row+2], absent
				if i := next[row]; i < end[row] && c[i].X == entering {
					w.cells[3*row+2] = int32(i)
					next[row]++
					last = entering
					if c[i].State == 1 {
						w.live |= 4 << (3 * row)
					}
				}
			}
			visit(w)
		}
	}
}
