package view

import (
	"image"
	"math"

	"github.com/lifegl/lifegl/internal/base/ruletable"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// IconZoom is the least zoom at which icons show.
const IconZoom = 8

// icon returns the ink at a place in a cell whose state has that colour. Both x and y run from 0 to 1.
type icon func(x, y float64, color uint32) (ink uint32)

// iconSet returns the icon of a state from 1 that suits so many pixels a side.
type iconSet func(state uint8, side int) icon

// Icons is the pictures of a rule's states. One goroutine may make frames with them while one other paints those.
type Icons struct {
	rule rule.Rule
	set  iconSet
	last *sprites // which serve for as long as the zoom and the colours stay
}

// IconsOf returns a rule's icons, or nil if it has none. The error says why a table's own are passed over.
func IconsOf(r rule.Rule) (icons *Icons, err error) {
	var set iconSet
	text := r.TableText()
	if text != "" {
		set, err = parseIcons(ruletable.Section(text, "ICONS"), Hexagonal(r))
	} else if r.Family() == rule.Table {
		set = builtInIcons[r.Body()]
	}
	if set == nil {
		return nil, err
	}
	return &Icons{rule: r, set: set}, nil
}

// sprites is the icons at one size and in their colours. Each is drawn when it is first needed.
type sprites struct {
	spriteLook
	set     iconSet
	palette Palette
	drawn   [256][]uint32
}

type spriteLook struct {
	side       int
	colors     Colors
	background patterns.Color
}

func (i *Icons) sprites(look spriteLook) *sprites {
	if i.last == nil || i.last.spriteLook != look {
		i.last = &sprites{spriteLook: look, set: i.set, palette: PaletteOf(i.rule, &look.colors)}
	}
	return i.last
}

// draw gives each pixel the mean of several places in the icon.
func (s *sprites) draw(state uint8) {
	taps := 4
	if s.side > 32 {
		taps = 2
	}
	icon, step := s.set(state, s.side), 1/float64(taps*s.side)
	pixels := make([]uint32, s.side*s.side)
	for i := range pixels {
		var sum Mixture
		for tap := range taps * taps {
			x, y := i%s.side*taps+tap%taps, i/s.side*taps+tap/taps
			ink := icon((float64(x)+0.5)*step, (float64(y)+0.5)*step, s.palette[state-1])
			sum.Add(over(uint32(s.background), ink), 1)
		}
		pixels[i] = sum.mean()
	}
	s.drawn[state] = pixels
}

// of returns the sprite of a cell, whose ink has its state in place of a colour. An empty cell and a trail have
// none, and are all of one colour.
func (s *sprites) of(ink uint32) (sprite []uint32, plain uint32) {
	state := uint8(ink)
	switch {
	case state == 0 || int(state) > len(s.palette):
		return nil, uint32(s.background)
	case ink&opaque != opaque:
		return nil, over(uint32(s.background), ink&opaque|s.palette[state-1])
	case s.drawn[state] == nil:
		s.draw(state)
	}
	return s.drawn[state], 0
}

// stateNumbers makes an engine sample each cell's state, as if that were its colour.
var stateNumbers = func() (colors Colors) {
	for state := range colors.states {
		colors.Set(uint8(state), patterns.Color(state))
	}
	return colors
}()

// iconLayer says which pixel of its cell's sprite each pixel of a frame shows.
type iconLayer struct {
	*sprites
	columns, rows []int // hexagons use only the rows
}

// HasIcons reports whether the frame shows icons. Only Go can paint it then.
func (f *Frame) HasIcons() bool { return f.icons != nil }

// layIcons leaves a square cell's first row and column to the grid, if there is one.
func (f *Frame) layIcons(camera Camera, style *Style, grid bool) {
	line := 0.0
	if grid && !camera.Hexagonal {
		line = 1
	}
	side := math.Round(camera.Zoom) - line
	pixelAt := func(cells float64) int {
		share := ((cells-math.Floor(cells))*camera.Zoom - line) / (camera.Zoom - line)
		return int(min(max(share*side, 0), side-1))
	}
	look := spriteLook{side: int(side), colors: style.Colors, background: style.Background}
	f.icons = &iconLayer{sprites: style.Icons.sprites(look)}
	toCells := camera.toCells()
	for x := range camera.Size.X {
		f.icons.columns = append(f.icons.columns, pixelAt(toCells.Mul3x1(middleOf(image.Pt(x, 0))).X()))
	}
	for y := range camera.Size.Y {
		f.icons.rows = append(f.icons.rows, pixelAt(toCells.Mul3x1(middleOf(image.Pt(0, y))).Y()))
	}
	f.Lattice.Colors, f.Lattice.OfStates, f.Lattice.InMemory = stateNumbers, true, true
}

// paintIcons draws the empty world first, which is quick, and then the cells.
func (f *Frame) paintIcons(picture *image.RGBA, inks []uint32) {
	f.paintSquares(picture, make([]uint32, len(inks)))
	spans := make([]struct{ from, to int }, f.Lattice.Columns) // the pixels of each column of cells
	for x, column := range f.Columns {
		span := &spans[column>>3]
		if column&7 == markCell && span.to == 0 {
			span.from = x
		}
		if column&7 == markCell {
			span.to = x + 1
		}
	}
	for y, row := range f.Rows {
		pixels, blocks := picture.Pix[y*picture.Stride:], inks[int(row>>3)*f.Lattice.Columns:]
		for i, span := range spans {
			if row&7 == markCell && blocks[i] != 0 {
				f.icons.paintSpan(pixels[4*span.from:], blocks[i], f.icons.columns[span.from:span.to], y)
			}
		}
	}
}

func (l *iconLayer) paintSpan(pixels []byte, ink uint32, columns []int, y int) {
	sprite, rgb := l.of(ink)
	first := l.rows[y] * l.side
	for x, column := range columns {
		if sprite != nil {
			rgb = sprite[first+column]
		}
		setPixel(pixels, x, rgb)
	}
}

// onHexagon returns the colour at a position in a row of pixels, which shows a hexagon of that row. Icons are made
// for Golly's square grid, so they lean as that does here, and then point at the same neighbours.
func (l *iconLayer) onHexagon(ink uint32, hexRow *HexRow, position, row int32, y int) uint32 {
	beyond := row - hexRow.Near
	along := int(position+hexRow.Offset+beyond*halfUnit) & (hexUnit - 1)
	down := l.rows[y] - int(beyond)*l.side
	across := (along*l.side + (2*down+1-l.side)*hexUnit/4) >> hexBits
	sprite, plain := l.of(ink)
	switch {
	case sprite == nil:
		return plain
	case min(across, down) < 0 || max(across, down) >= l.side:
		return uint32(l.background)
	}
	return sprite[down*l.side+across]
}
