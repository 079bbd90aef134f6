package view

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Style is the look of a world.
type Style struct {
	Colors
	Background   patterns.Color
	Grid, Trails bool
	Icons        *Icons // nil for none
}

// DefaultStyle is light cells on a dark ground.
var DefaultStyle = Style{Colors: Colors{Cell: patterns.DefaultColor}, Background: 0x0e1116, Grid: true}

// UsePalette takes a colour for each state from 0, which is the background.
func (s *Style) UsePalette(palette []patterns.Color) {
	for state, color := range palette[:min(len(palette), len(s.states))] {
		if state == 0 {
			s.Background, s.Cell = color, CellColorOn(color)
		} else {
			s.Set(uint8(state), color)
		}
	}
}

// darkCell is the default colour of cells on a light ground.
const darkCell = 0x1b2330

func isLight(c patterns.Color) bool { return 2*(c>>16)+5*(c>>8&0xff)+c&0xff > 8*128 }

// CellColorOn returns the default colour of cells on a background.
func CellColorOn(background patterns.Color) patterns.Color {
	if isLight(background) {
		return darkCell
	}
	return DefaultStyle.Cell
}

// Stop says what a pixel column or row shows: a block's index, times 8, plus a mark.
type Stop uint32

// The marks. A pixel takes the greater of its column's and its row's.
const (
	markCell Stop = iota
	markGrid
	markMajor // every tenth grid line
	markEdge
	markOutside
)

// GridZoom is the least zoom at which grid lines show.
const GridZoom = 8

// Frame is everything about a picture but the cells.
type Frame struct {
	Lattice       Lattice
	Size          image.Point
	Columns, Rows []Stop
	Hexagons      *Hexagons               // nil if cells are square
	Palette       [markOutside + 1]uint32 // by mark; cells are inked over the first

	icons *iconLayer // nil unless they show
}

// NewFrame lays a camera's pixels over a world.
func NewFrame(camera Camera, world rule.World, style Style) *Frame {
	// Blocks are no smaller than pixels, so none falls between two.
	return newFrameAt(max(0, int(math.Ceil(-math.Log2(camera.Zoom)-1e-9))), camera, world, style)
}

func newFrameAt(level int, camera Camera, world rule.World, style Style) *Frame {
	f := &Frame{Lattice: Lattice{Level: level, Colors: style.Colors, Trails: style.Trails}, Size: camera.Size}
	grid := style.Grid && camera.Zoom >= GridZoom
	extent := patterns.Extent(world)
	if style.Icons != nil && camera.Zoom >= IconZoom {
		f.layIcons(camera, &style, grid)
	}

	background, contrast := uint32(style.Background), uint32(0xffffff)
	if isLight(style.Background) {
		contrast = 0
	}
	f.Palette = [...]uint32{
		markCell:    background,
		markGrid:    over(background, 14<<24|contrast),
		markMajor:   over(background, 30<<24|contrast),
		markEdge:    over(background, 110<<24|contrast),
		markOutside: over(background, 60<<24|0x505a68),
	}
	if camera.Hexagonal {
		// No line is major, and the edge is a whole hexagon wide, so it pales as they grow.
		f.Palette[markGrid] = over(background, 22<<24|contrast)
		f.Palette[markEdge] = over(f.Palette[markOutside], uint32(max(90/max(camera.Zoom, 1), 12))<<24|contrast)
		f.layHexagons(camera, extent, grid)
		return f
	}
	across := axis{first: extent.X, size: extent.Width, level: level, grid: grid}
	down := axis{first: extent.Y, size: extent.Height, level: level, grid: grid}
	toCells := camera.toCells()
	columnAt := func(x int) int64 { return camera.cellAt(toCells, image.Pt(x, 0)).X }
	rowAt := func(y int) int64 { return camera.cellAt(toCells, image.Pt(0, y)).Y }
	f.Columns, f.Lattice.X, f.Lattice.Columns = across.stops(camera.Size.X, columnAt)
	f.Rows, f.Lattice.Y, f.Lattice.Rows = down.stops(camera.Size.Y, rowAt)
	return f
}

// axis is one dimension of a world. Blocks count from its first cell, as tiles do.
type axis struct {
	first, size int64
	level       int
	grid        bool
}

// stops returns each pixel's stop, the first cell of the first block, and the number of blocks.
func (a axis) stops(pixels int, cellAt func(pixel int) int64) (stops []Stop, start int64, blocks int) {
	last := (a.size - 1) >> a.level
	blockAt := func(pixel int) int64 { return (cellAt(pixel) - a.first) >> a.level }
	nearest := func(block int64) int64 { return min(max(block, 0), last) }
	lowest := nearest(blockAt(0))

	stops = make([]Stop, pixels)
	before, here := blockAt(-1), blockAt(0)
	for pixel := range stops {
		after, mark := blockAt(pixel+1), markCell
		switch {
		case (here < 0 && after >= 0) || (here > last && before <= last):
			mark = markEdge
		case here < 0 || here > last:
			mark = markOutside
		case a.grid && here != before && (a.first+here)%10 == 0:
			mark = markMajor
		case a.grid && here != before:
			mark = markGrid
		}
		stops[pixel] = Stop(nearest(here)-lowest)<<3 | mark
		before, here = here, after
	}
	return stops, a.first + lowest<<a.level, int(nearest(before)-lowest) + 1
}

// over blends an ink over a colour, by the ink's opacity.
func over(background, ink uint32) uint32 {
	weight := ink>>24 + ink>>31
	redBlue := (ink&0xff00ff*weight + background&0xff00ff*(256-weight)) >> 8 & 0xff00ff
	return redBlue | (ink&0xff00*weight+background&0xff00*(256-weight))>>8&0xff00
}

func setPixel(row []byte, x int, rgb uint32) { binary.BigEndian.PutUint32(row[4*x:], rgb<<8|0xff) }

// Paint draws the frame from inks in memory.
func (f *Frame) Paint(inks []uint32) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: f.Size})
	f.PaintOver(picture, inks)
	return picture
}

// PaintOver is Paint onto a picture of the frame's size.
func (f *Frame) PaintOver(picture *image.RGBA, inks []uint32) {
	switch {
	case f.Hexagons != nil:
		f.paintHexagons(picture, inks)
	case f.HasIcons():
		f.paintIcons(picture, inks)
	default:
		f.paintSquares(picture, inks)
	}
}

func (f *Frame) paintSquares(picture *image.RGBA, inks []uint32) {
	for y, row := range f.Rows {
		pixels, blocks := picture.Pix[y*picture.Stride:], inks[int(row>>3)*f.Lattice.Columns:]
		if y > 0 && row == f.Rows[y-1] {
			copy(pixels, picture.Pix[(y-1)*picture.Stride:y*picture.Stride])
			continue
		}
		for x, column := range f.Columns {
			mark := max(row&7, column&7)
			rgb := f.Palette[mark]
			if mark == markCell {
				rgb = over(rgb, blocks[column>>3])
			}
			setPixel(pixels, x, rgb)
		}
	}
}

// Scene is one picture of the window: the world, and the controls over it.
type Scene struct {
	Frame  *Frame
	Blocks *Blocks
	Origin image.Point // of the frame

	Overlay *image.RGBA       // as large as the window
	Covered []image.Rectangle // disjoint; the overlay is clear everywhere else
}
