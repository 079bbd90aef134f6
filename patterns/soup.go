package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/rule"
)

// Soup is a seeded random field, the same on every engine.
type Soup struct {
	Area     Rect
	Density  float64 // the share of cells that are not empty
	RedShare float64 // under three states, the share of those that are red
	Seed     uint64
	// Ignite, unless it is nil, names cells that turn red once the soup is laid, under three states.
	// They may lie outside the Area.
	Ignite *Ignition
	// Palette, unless it is nil, gives a colour world its colours in soft patches. Otherwise it gets
	// square patches of any hue.
	Palette *Palette
}

// Palette is from 1 to 256 colours.
type Palette []Color

const mostPaletteColors = 256

// Validate reports why the soup cannot fill part of the world.
func (s Soup) Validate(w rule.World) error {
	switch {
	case s.Area.Empty():
		return fmt.Errorf("a soup of %dx%d has no cells", s.Area.Width, s.Area.Height)
	case !(s.Density >= 0 && s.Density <= 1):
		return fmt.Errorf("density %v is not between 0 and 1", s.Density)
	case !(s.RedShare >= 0 && s.RedShare <= 1):
		return fmt.Errorf("red share %v is not between 0 and 1", s.RedShare)
	case s.Palette != nil && (len(*s.Palette) == 0 || len(*s.Palette) > mostPaletteColors):
		return fmt.Errorf("a soup's palette has from 1 to %d colours, and not %d", mostPaletteColors, len(*s.Palette))
	}
	if err := s.Area.CheckFit(w); err != nil {
		return err
	}
	return s.Ignite.Validate(w)
}

// PresetSoup returns the start that a three-state or Larger than Life preset brings, over the given area.
func PresetSoup(preset rule.Preset, area Rect, seed uint64) Soup {
	soup := Soup{Area: area, Density: preset.Density, RedShare: preset.RedShare, Seed: seed}
	if preset.Ignite != "" {
		soup.Ignite, _ = ParseIgnition(preset.Ignite) // the tests read every preset's
	}
	return soup
}

// Ignition names the cells at which a fire or an illness starts. A nil Ignition names none.
type Ignition struct {
	Left  bool // the whole first column of a finite world
	Cells []Point
}

// tallestIgnition keeps the first column's cells within about 100 MiB.
const tallestIgnition = 1 << 22

// ParseIgnition reads places, each of which is centre (or center), left, none, or a cell such as 10,-20.
// It returns nil if they name no cell.
func ParseIgnition(places ...string) (*Ignition, error) {
	var ignition Ignition
	for _, place := range places {
		switch strings.ToLower(strings.TrimSpace(place)) {
		case "none":
		case "left":
			ignition.Left = true
		case "centre", "center":
			ignition.Cells = append(ignition.Cells, Point{})
		default:
			first, second, _ := strings.Cut(place, ",")
			x, errX := figures.ParseInt(first)
			y, errY := figures.ParseInt(second)
			if errX != nil || errY != nil || strings.Contains(second, ",") {
				return nil, fmt.Errorf("%.40q is not centre, left, none, or a cell such as 10,-20", place)
			}
			ignition.Cells = append(ignition.Cells, Point{x, y})
		}
	}
	if !ignition.Left && ignition.Cells == nil {
		return nil, nil
	}
	return &ignition, nil
}

// Places returns what ParseIgnition reads back, in an order of its own and with each place once.
func (i *Ignition) Places() (places []string) {
	if i == nil {
		return nil
	}
	for _, at := range i.Cells {
		if at == (Point{}) {
			places = append(places, "centre")
		} else {
			places = append(places, fmt.Sprintf("%d,%d", at.X, at.Y))
		}
	}
	if i.Left {
		places = append(places, "left")
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// Validate reports why the cells do not all lie in the world.
func (i *Ignition) Validate(w rule.World) error {
	switch {
	case i == nil:
		return nil
	case i.Left && !w.Finite():
		return errors.New("cannot ignite the left edge, because only a finite world has one: " +
			"add a suffix such as :P512 to the rule")
	case i.Left && w.Height > tallestIgnition:
		return fmt.Errorf("cannot ignite a left edge of more than %s cells", figures.Grouped(tallestIgnition))
	}
	extent := Extent(w)
	for _, at := range i.Cells {
		if !extent.Contains(at.X, at.Y) {
			return fmt.Errorf("cannot ignite the cell %d,%d, because the world reaches from %d,%d to %d,%d",
				at.X, at.Y, extent.X, extent.Y, extent.X+extent.Width-1, extent.Y+extent.Height-1)
		}
	}
	return nil
}

// Ignite turns cells red, whatever they were. The rule must be the three-state rule. If it fails, no
// cell has changed. A Soup has an Ignite of its own, because it is laid over the pattern.
func (p *Pattern) Ignite(where *Ignition) error {
	if where == nil {
		return nil
	}
	if p.Rule.Family() != rule.ThreeState {
		return fmt.Errorf("only the three-state rule has red cells to ignite, and the rule is %s", p.Rule.Body())
	}
	if err := where.Validate(p.Rule.World); err != nil {
		return err
	}
	if p.Cells == nil {
		return p.Validate() // which says why it has no grid
	}
	red := Cell{State: 2}
	for _, at := range where.Cells {
		p.Cells.Set(at.X, at.Y, red)
	}
	extent := Extent(p.Rule.World)
	for y := extent.Y; where.Left && y < extent.Y+extent.Height; y++ {
		p.Cells.Set(extent.X, y, red)
	}
	return nil
}
