package session

import (
	"fmt"
	"slices"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/patterns"
)

// What is edited a cell at a time on the host stays within these limits.
const (
	// MostEdited is in cells.
	MostEdited = 1 << 22
	// MostRead is in bytes.
	MostRead = 64 << 20
)

var errTooMany = fmt.Errorf("that is too much for one edit, which takes up to %s cells: select less",
	figures.Grouped(MostEdited))

func cellsIn(area patterns.Rect) float64 { return float64(area.Width) * float64(area.Height) }

// ReadingCost is about how many bytes it takes to read an area, if that is within MostRead.
func (s *Session) ReadingCost(area patterns.Rect) float64 { return s.World.ReadingCost(area, MostRead) }

// Read returns the cells of an area, unless they are too many to edit.
func (s *Session) Read(area patterns.Rect) (*patterns.Grid, error) {
	if s.ReadingCost(area) > MostRead {
		return nil, errTooMany
	}
	cells := s.World.Cells(area)
	if cells.Population() > MostEdited {
		return nil, errTooMany
	}
	return cells, s.World.Err()
}

// solid returns an area in which every cell is the same.
func solid(area patterns.Rect, cell patterns.Cell) (*patterns.Grid, error) {
	if cellsIn(area) > MostEdited {
		return nil, errTooMany
	}
	cells := new(patterns.Grid)
	for y := range area.Height {
		for x := range area.Width {
			cells.Set(area.X+x, area.Y+y, cell)
		}
	}
	return cells, nil
}

// replacing empties the world wherever one grid has a cell, and puts in the cells of another.
func replacing(out, in *patterns.Grid) change {
	gone := sim.Filtered(out, func(x, y int64) bool { return in.At(x, y).State == 0 })
	return func(w *sim.Simulation) error {
		// The paste comes first, because only that can be refused.
		if err := w.Paste(in); err != nil {
			return err
		}
		return w.EraseCells(gone)
	}
}

// replace commits replacing. It keeps the old cells if it can, so that Undo needs no replay.
func (s *Session) replace(out, in *patterns.Grid) error {
	area := out.Bounds().Union(in.Bounds())
	if area.Empty() {
		return nil
	}
	e := edit{apply: replacing(out, in)}
	if current, err := s.Read(area); err == nil {
		touched := func(x, y int64) bool { return out.At(x, y).State != 0 || in.At(x, y).State != 0 }
		e.revert = replacing(in, sim.Filtered(current, touched))
	}
	return s.commit(e)
}

// FillWith makes every cell of an area the same.
func (s *Session) FillWith(area patterns.Rect, cell patterns.Cell) error {
	if cell.State == 0 {
		return s.Erase(area)
	}
	cells, err := solid(area, cell)
	if err != nil {
		return err
	}
	return s.cover(cells)
}

// Repaint replaces the non-empty cells of an area.
func (s *Session) Repaint(area patterns.Rect, cell patterns.Cell) error {
	old, err := s.Read(area)
	if err != nil {
		return err
	}
	painted := new(patterns.Grid)
	for at := range old.All() {
		painted.Set(at.X, at.Y, cell)
	}
	return s.replace(old, painted)
}

// EraseOutside empties all but an area.
func (s *Session) EraseOutside(area patterns.Rect) error {
	all := s.World.Bounds().Union(area)
	if all == area {
		return nil
	}
	right, bottom := area.X+area.Width, area.Y+area.Height
	strips := slices.DeleteFunc([]patterns.Rect{
		{X: all.X, Y: all.Y, Width: all.Width, Height: area.Y - all.Y},
		{X: all.X, Y: bottom, Width: all.Width, Height: all.Y + all.Height - bottom},
		{X: all.X, Y: area.Y, Width: area.X - all.X, Height: area.Height},
		{X: right, Y: area.Y, Width: all.X + all.Width - right, Height: area.Height},
	}, patterns.Rect.Empty)
	return s.editArea(all, func(w *sim.Simulation) error {
		for _, strip := range strips {
			if err := w.Erase(strip); err != nil {
				return err
			}
		}
		return nil
	})
}
