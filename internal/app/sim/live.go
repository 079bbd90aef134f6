package sim

// This file sees through History's marks, which change no cell's fate. Under any other rule it changes nothing.

import (
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// wallState is the only state of History that has the bits of both planes 1 and 2. Plane 0 is the live cells.
const wallState = 6

// Unmarked shows a world without its marks: every live cell is in state 1. It serves until the world changes.
type Unmarked struct {
	world     *Simulation
	withWalls bool
	copied    *patterns.Pattern // nil until the cells are needed
}

// Live shows the live cells alone.
func (w *Simulation) Live() *Unmarked { return &Unmarked{world: w} }

// Acting shows the cells that decide the future, which are the live ones and the walls.
func (w *Simulation) Acting() *Unmarked { return &Unmarked{world: w, withWalls: w.HasWalls()} }

// ActingRule is the rule that the cells of Acting follow. Without walls that is History's two-state rule.
func (w *Simulation) ActingRule() rule.Rule {
	if w.HasWalls() {
		return w.Rule()
	}
	return w.Rule().WithoutHistory()
}

// HasWalls reports whether the world has any of History's walls. Stepping neither makes nor removes one.
func (w *Simulation) HasWalls() bool {
	return w.Rule().Family() == rule.History && w.Count().InState(wallState).Capped() > 0
}

// HasWalls is the same for a pattern.
func HasWalls(p *patterns.Pattern) bool {
	switch {
	case p.Rule.Family() != rule.History:
		return false
	case p.Tree != nil:
		return quad.Tree(*p.Tree).Summary().Highest == wallState
	}
	for _, cell := range p.Cells.All() {
		if cell.State == wallState {
			return true
		}
	}
	return false
}

// WithoutHistory starts another world from the live cells, under the two-state rule. The caller must close it.
func (w *Simulation) WithoutHistory() (*Simulation, error) {
	live := w.Live().pattern()
	if err := w.Err(); err != nil {
		return nil, err
	}
	return w.another(live, nil)
}

func (u *Unmarked) hasMarks() bool { return u.world.Rule().Family() == rule.History }

// Count has one state under History, as under its two-state rule.
func (u *Unmarked) Count() Count {
	count := u.world.Count()
	if u.hasMarks() {
		count.States = []figures.Tally{count.Population}
	}
	return count
}

// Population counts the cells that are shown, but is 0 if only walls are left.
func (u *Unmarked) Population() int64 {
	count := u.world.Count()
	if !u.withWalls || count.Population.Capped() == 0 {
		return count.Population.Capped()
	}
	return count.Population.Plus(count.InState(wallState)).Capped()
}

// Bounds is the smallest rectangle around the cells that are shown.
func (u *Unmarked) Bounds() patterns.Rect {
	switch {
	case !u.hasMarks():
		return u.world.Bounds()
	case u.pattern().Tree != nil:
		return u.pattern().Tree.Bounds()
	}
	return u.pattern().Cells.Bounds()
}

// Cells reads an area. The caller must not change the grid.
func (u *Unmarked) Cells(area patterns.Rect) *patterns.Grid {
	switch {
	case !u.hasMarks():
		return u.world.Cells(area)
	case u.pattern().Tree != nil:
		return u.pattern().Tree.Cells(area)
	case area.Union(u.Bounds()) == area:
		return u.pattern().Cells
	}
	return Filtered(u.pattern().Cells, area.Contains)
}

// HasChecksum is as a Simulation's. Marks can take far more room than the cells that left them.
func (u *Unmarked) HasChecksum() bool {
	if u.world.HasChecksum() || !u.hasMarks() {
		return u.world.HasChecksum()
	}
	p := u.pattern()
	return tilesOf(p)*float64(tile.KindOf(p.Rule, false).Bytes()) <= float64(u.world.Budget())
}

// Checksum is that of a grid with the cells that are shown.
func (u *Unmarked) Checksum() (sum uint64) {
	if !u.hasMarks() {
		return u.world.Checksum()
	}
	for band, err := range u.pattern().Stream().Bands {
		if err == nil { // a copy in memory has none
			sum += band.Checksum()
		}
	}
	return sum
}

// pattern copies the cells. If reading fails, the world has the error.
func (u *Unmarked) pattern() *patterns.Pattern {
	if u.copied != nil {
		return u.copied
	}
	stream := u.world.Universe.Stream()
	p := stream.Pattern
	if !u.withWalls {
		p.Rule = p.Rule.WithoutHistory()
	}
	if p.Tree != nil {
		p.Tree = u.unmarkTree(quad.Tree(*p.Tree), tile.KindOf(p.Rule, false).Planes)
	} else {
		p.Cells = u.unmarkBands(stream)
	}
	u.copied = &p
	return u.copied
}

func (u *Unmarked) unmarkBands(stream *patterns.Stream) *patterns.Grid {
	cells := new(patterns.Grid)
	for band, err := range stream.Bands {
		if err != nil {
			break
		}
		for area := range band.Areas() {
			for y := area.Y; y < area.Y+area.Height; y++ {
				row := band.PlanesAt(area.X&^63, y)
				var walls uint64
				if u.withWalls {
					walls = row[1] & row[2]
				}
				cells.AddPlanes(area.X&^63, y, patterns.Planes{row[0], walls, walls})
			}
		}
	}
	return cells
}

func (u *Unmarked) unmarkTree(marked quad.Tree, planes int) *patterns.Tree {
	unmarked := marked.ConvertTo(quad.NewStore(planes, quad.MostBytes, false), u.unmarkLeaf)
	unmarked.Summary() // fills the store's cache, as a patterns.Tree needs
	return (*patterns.Tree)(&unmarked)
}

func (u *Unmarked) unmarkLeaf(result, marked []quad.Plane) {
	result[0] = marked[0]
	if !u.withWalls {
		return
	}
	for y := range quad.LeafSide {
		result[1][y] = marked[1][y] & marked[2][y]
	}
	result[2] = result[1]
}
