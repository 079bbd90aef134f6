package session

import (
	"errors"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Piece is cells with the box that they were cut out with.
type Piece struct {
	Box   patterns.Rect
	Cells *patterns.Grid
}

// Middle is the cell that the piece turns about.
func (p Piece) Middle() patterns.Point {
	return patterns.Point{X: p.Box.X + p.Box.Width/2, Y: p.Box.Y + p.Box.Height/2}
}

// Moved returns a copy in another place.
func (p Piece) Moved(dx, dy int64) Piece {
	p.Box.X, p.Box.Y = p.Box.X+dx, p.Box.Y+dy
	return Piece{Box: p.Box, Cells: p.Cells.Translated(dx, dy)}
}

// CenteredOn returns a copy whose Middle is a given cell.
func (p Piece) CenteredOn(at patterns.Point) Piece {
	return p.Moved(at.X-p.Middle().X, at.Y-p.Middle().Y)
}

// PasteMode is how a paste combines with the cells beneath it.
type PasteMode int

// The modes, as in Golly.
const (
	Or   PasteMode = iota // its cells are added
	Copy                  // its empty cells count too
	Xor                   // a cell that is already in the same state is emptied
)

// Paste puts a piece into the world. It wraps across joined edges.
func (s *Session) Paste(p Piece, mode PasteMode) error {
	placed, err := wrapped(p.Cells, s.World.Rule().World)
	if err != nil {
		return err
	}
	if mode == Or && s.World.Rule().Family() == rule.History {
		placed = s.withoutCoveringEnvelope(placed)
	}
	if mode == Or {
		return s.cover(placed)
	}
	if mode == Copy {
		covered, err := s.covered(p.Box)
		if err != nil {
			return err
		}
		return s.replace(covered, placed)
	}
	beneath, err := s.Read(placed.Bounds())
	if err != nil {
		return err
	}
	differs := func(x, y int64) bool { return beneath.At(x, y).State != placed.At(x, y).State }
	return s.replace(placed, sim.Filtered(placed, differs))
}

// cover puts cells over those of the world.
func (s *Session) cover(cells *patterns.Grid) error {
	return s.editArea(cells.Bounds(), func(w *sim.Simulation) error { return w.Paste(cells) })
}

// covered returns a grid that has a cell wherever the world has one under a box. The box may hang
// over joined edges.
func (s *Session) covered(box patterns.Rect) (*patterns.Grid, error) {
	world := s.World.Rule().World
	if box.CheckFit(world) == nil || world.Shape == rule.Box {
		return s.Read(box)
	}
	whole, err := solid(box, patterns.Cell{State: 1})
	if err != nil {
		return nil, err
	}
	return wrapped(whole, world)
}

var errOutside = errors.New("that would put cells outside the world")

// wrapped brings in the cells that lie across joined edges.
func wrapped(cells *patterns.Grid, world rule.World) (*patterns.Grid, error) {
	box := cells.Bounds()
	if box.CheckFit(world) == nil {
		return cells, nil
	}
	if extent := patterns.Extent(world); box.Width > extent.Width || box.Height > extent.Height {
		return nil, errOutside
	}
	return cells.MovedIn(world, 0, 0)
}
