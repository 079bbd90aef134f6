// Package cpuref is the reference engine: one cell at a time, written to be
// read. It shares no stepping, wrapping or hashing code with the fast engines,
// which are checked against it cell for cell.
package cpuref

import (
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Step returns the pattern n generations later. It leaves p as it is.
func Step(p *patterns.Pattern, n int64) (*patterns.Pattern, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	now := *p
	for range n {
		now.Cells = nextGeneration(&now)
		now.Generation++
	}
	return &now, nil
}

// The world is visited in squares so that each cell is looked up about once
// instead of nine times.
const side = 8

func nextGeneration(p *patterns.Pattern) *patterns.Grid {
	next := new(patterns.Grid)
	for corner := range squaresToVisit(p) {
		var around [side + 2][side + 2]patterns.Cell
		for j := range around {
			for i := range around[j] {
				if x, y, ok := locate(p.Rule.World, corner.X+int64(i)-1, corner.Y+int64(j)-1); ok {
					around[j][i] = p.Cells.At(x, y)
				}
			}
		}
		for j := 1; j <= side; j++ {
			for i := 1; i <= side; i++ {
				x, y := corner.X+int64(i)-1, corner.Y+int64(j)-1
				if !within(x, p.Rule.World.Width) || !within(y, p.Rule.World.Height) {
					continue
				}
				neighbours := [8]patterns.Cell{
					around[j-1][i-1], around[j-1][i], around[j-1][i+1],
					around[j][i-1], around[j][i+1],
					around[j+1][i-1], around[j+1][i], around[j+1][i+1],
				}
				if cell := nextCell(p, x, y, around[j][i], &neighbours); cell.State != 0 {
					next.Set(x, y, cell)
				}
			}
		}
	}
	return next
}

func nextCell(p *patterns.Pattern, x, y int64, cell patterns.Cell, neighbours *[8]patterns.Cell) patterns.Cell {
	var inState [3]int
	for _, neighbour := range neighbours {
		inState[neighbour.State]++
	}
	alive := inState[1]
	switch {
	case p.Rule.ThreeState:
		return patterns.Cell{State: nextOfThree(&p.Rule, cell.State, inState, draw(p.Seed, p.Generation, x, y))}
	case cell.State == 1 && p.Rule.Survival>>alive&1 == 1:
		return cell
	case cell.State == 0 && p.Rule.Birth>>alive&1 == 1:
		if p.Colored {
			return patterns.Cell{State: 1, Color: blend(neighbours, alive)}
		}
		return patterns.Cell{State: 1}
	}
	return patterns.Cell{}
}

// blend averages the live neighbours' colours, rounding each channel to nearest.
func blend(neighbours *[8]patterns.Cell, alive int) patterns.Color {
	var blended patterns.Color
	for _, shift := range []int{16, 8, 0} {
		sum := 0
		for _, neighbour := range neighbours {
			if neighbour.State == 1 {
				sum += int(neighbour.Color >> shift & 0xff)
			}
		}
		blended |= patterns.Color((sum+alive/2)/alive) << shift
	}
	return blended
}

// squaresToVisit returns the top-left corner of each square where a cell may be
// non-empty in the next generation.
func squaresToVisit(p *patterns.Pattern) map[patterns.Point]bool {
	squares := map[patterns.Point]bool{}
	world := p.Rule.World
	if p.Rule.FillsEmptySpace() {
		for y := first(world.Height); within(y, world.Height); y += side {
			for x := first(world.Width); within(x, world.Width); x += side {
				squares[patterns.Point{X: x, Y: y}] = true
			}
		}
		return squares
	}
	var last patterns.Point
	for at := range p.Cells.All() {
		for dy := int64(-1); dy <= 1; dy++ {
			for dx := int64(-1); dx <= 1; dx++ {
				x, y, ok := locate(world, at.X+dx, at.Y+dy)
				corner := patterns.Point{X: x - modulo(x, side), Y: y - modulo(y, side)}
				if ok && (corner != last || len(squares) == 0) {
					squares[corner], last = true, corner
				}
			}
		}
	}
	return squares
}

// locate wraps a position into a torus. It reports false outside a box.
func locate(w rule.World, x, y int64) (int64, int64, bool) {
	if w.Shape == rule.Torus {
		return wrap(x, w.Width), wrap(y, w.Height), true
	}
	return x, y, within(x, w.Width) && within(y, w.Height)
}

// first is the lowest coordinate of a bounded axis.
func first(size int64) int64 { return -(size / 2) }

func within(v, size int64) bool {
	return size == 0 || (v >= first(size) && v < first(size)+size)
}

func wrap(v, size int64) int64 {
	if within(v, size) {
		return v
	}
	return first(size) + modulo(v-first(size), size)
}

func modulo(v, n int64) int64 { return (v%n + n) % n }
