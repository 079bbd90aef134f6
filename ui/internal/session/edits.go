package session

import (
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Cells is a few cells by position. Unlike a grid, it can hold empty ones.
type Cells map[patterns.Point]patterns.Cell

func (c Cells) apply(w *sim.Simulation) error {
	positions, cells := new(patterns.Grid), new(patterns.Grid)
	for at, cell := range c {
		positions.Set(at.X, at.Y, patterns.Cell{State: 1})
		cells.Set(at.X, at.Y, cell)
	}
	return replacing(positions, cells)(w)
}

// CellAt reads one cell.
func (s *Session) CellAt(at patterns.Point) patterns.Cell {
	return s.World.Cells(patterns.Rect{X: at.X, Y: at.Y, Width: 1, Height: 1}).At(at.X, at.Y)
}

// Around returns a cell and the eight that touch it, in reading order. It reads the world once, and
// once more for each edge that they wrap across.
func (s *Session) Around(at patterns.Point) (cells [9]patterns.Cell) {
	read := map[patterns.Rect]*patterns.Grid{}
	for i := range cells {
		dx, dy := int64(i%3), int64(i/3)
		x, y, _ := s.World.Rule().World.Locate(at.X+dx-1, at.Y+dy-1)
		area := patterns.Rect{X: x - dx, Y: y - dy, Width: 3, Height: 3}
		if read[area] == nil {
			read[area] = s.World.Cells(area)
		}
		cells[i] = read[area].At(x, y)
	}
	return cells
}

// Neighbours returns the states of a cell's neighbours, in the rule's order. It reads the world as Around does.
func (s *Session) Neighbours(at patterns.Point) (states []uint8) {
	r := s.World.Rule()
	reach := int64(r.Range())
	read := map[patterns.Rect]*patterns.Grid{}
	for _, offset := range r.NeighbourOffsets() {
		dx, dy := int64(offset.X), int64(offset.Y)
		x, y, _ := r.World.Locate(at.X+dx, at.Y+dy)
		area := patterns.Rect{X: x - dx - reach, Y: y - dy - reach, Width: 2*reach + 1, Height: 2*reach + 1}
		if read[area] == nil {
			read[area] = s.World.Cells(area)
		}
		states = append(states, read[area].At(x, y).State)
	}
	return states
}

// Set replaces cells that lie near each other, and ignores those outside the world.
func (s *Session) Set(cells Cells) error {
	var area patterns.Rect
	for at := range cells {
		area = area.Union(patterns.Rect{X: at.X, Y: at.Y, Width: 1, Height: 1})
	}
	extent := patterns.Extent(s.World.Rule().World)
	current := s.World.Cells(area)
	before, after := Cells{}, Cells{}
	for at, cell := range cells {
		if old := current.At(at.X, at.Y); old != cell && extent.Contains(at.X, at.Y) {
			before[at], after[at] = old, cell
		}
	}
	if len(after) == 0 {
		return nil
	}
	return s.commit(edit{apply: after.apply, revert: before.apply})
}

// largestReversible is the most cells in an area whose old content is kept for Undo.
const largestReversible = 1 << 20

// editArea makes a change that stays within an area.
func (s *Session) editArea(area patterns.Rect, apply change) error {
	e := edit{apply: apply}
	if cellsIn(area) <= largestReversible {
		before := s.World.Cells(area)
		e.revert = func(w *sim.Simulation) error {
			if err := w.Erase(area); err != nil {
				return err
			}
			return w.Paste(before)
		}
	}
	return s.commit(e)
}

// Erase empties an area.
func (s *Session) Erase(area patterns.Rect) error {
	return s.editArea(area, func(w *sim.Simulation) error { return w.Erase(area) })
}

// Fill replaces an area with a soup.
func (s *Session) Fill(soup patterns.Soup) error {
	return s.editArea(soup.Area, func(w *sim.Simulation) error { return w.Fill(soup) })
}

// Shift moves every cell.
func (s *Session) Shift(dx, dy int64) error {
	if s.isEmpty() {
		return nil
	}
	e := edit{apply: func(w *sim.Simulation) error { return w.Shift(dx, dy) }}
	// The shapes after Box have twisted edges, across which the opposite shift does not lead back.
	if s.World.Rule().World.Shape <= rule.Box {
		e.revert = func(w *sim.Simulation) error { return w.Shift(-dx, -dy) }
	}
	return s.commit(e)
}
