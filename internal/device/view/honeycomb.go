package view

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Under a hexagonal rule each row lies half a cell to the left of the one above, so that a
// cell touches all of its neighbours but the north-east and the south-west.
const (
	// hexWidth is the width of a regular hexagon whose rows are 1 apart.
	hexWidth = 1.1547005383792515
	// pointedZoom is the least zoom at which hexagons have room for their points. Smaller
	// ones are drawn as rectangles, in staggered rows.
	pointedZoom = 4
	// Positions along a row are whole numbers, so that the shader finds the same hexagon.
	hexBits           = 14
	hexUnit, halfUnit = 1 << hexBits, 1 << (hexBits - 1)
)

// Hexagonal reports whether a rule's cells are drawn as hexagons.
func Hexagonal(r rule.Rule) bool { return r.Neighbours() == 0b110_101_011 }

// HexRow says what a row of pixels shows of the hexagons.
type HexRow struct {
	Offset int32 // added to a pixel's position gives its place in the near row
	// Near is the row of hexagons whose middles are nearest. The points of the row at Near+Side
	// stand between them, farther than Reach from those middles.
	Near, Side, Reach int32
	// The grid is from LineFrom up to LineTo, measured like Reach.
	LineFrom, LineTo int32
}

// pick returns the hexagon at a position, and whether a grid line is there.
func (r *HexRow) pick(position int32) (column, row int32, line bool) {
	place := position + r.Offset
	away := place&(hexUnit-1) - halfUnit
	away = max(away, -away)
	row = r.Near
	if away >= r.Reach {
		place, row = place+r.Side*halfUnit, row+r.Side
	}
	return place >> hexBits, row, away >= r.LineFrom && away < r.LineTo
}

// honeycomb lays hexagons of any level under pixels, counting from the one at the centre.
type honeycomb struct {
	size     image.Point
	zoom     float64 // pixels from row to row
	fraction mgl64.Vec2
}

func (c Camera) honeycomb() honeycomb { return honeycomb{c.Size, c.Zoom, c.Fraction} }

func inUnits(hexagons float64) int32 { return int32(math.Floor(hexagons * hexUnit)) }

func (h honeycomb) position(x int) int32 {
	// Off the middle, or the centre's edges would lie exactly between two pixels.
	return inUnits((float64(x) + 0.55 - float64(h.size.X)/2) / (hexWidth * h.zoom))
}

func (h honeycomb) row(y int, grid bool) HexRow {
	down := (float64(y)+middle-float64(h.size.Y)/2)/h.zoom + h.fraction.Y()
	near := math.Floor(down)
	below := down - near - 0.5
	r := HexRow{
		Offset: inUnits(h.fraction.X() + (near+0.5-h.fraction.Y())/2),
		Near:   int32(near), Side: int32(math.Copysign(1, below)), Reach: hexUnit,
	}
	reach := 1 - 1.5*math.Abs(below)
	if h.zoom >= pointedZoom {
		r.Reach = inUnits(reach)
	}
	if grid {
		// A pixel wide where a side is upright, and a pixel high where it slopes.
		upright, sloping := 0.5/(hexWidth*h.zoom), 0.75/h.zoom
		r.LineFrom, r.LineTo = inUnits(min(reach-sloping, 0.5-upright)), inUnits(reach+sloping)
	}
	return r
}

// Hexagons takes the place of a frame's stops under a hexagonal rule. Its hexagons count
// from the lattice's first block, and those beyond the lattice are outside the world.
type Hexagons struct {
	Positions []int32 // of each pixel column
	Rows      []HexRow
}

// farAway is a number of blocks that is out of any view, and still fits a position.
const farAway = 1 << 16

// layHexagons fits the frame's lattice around the hexagons in view.
func (f *Frame) layHexagons(camera Camera, extent patterns.Rect, grid bool) {
	l := &f.Lattice
	side := math.Ldexp(1, l.Level)
	x, y := camera.Center.X-extent.X, camera.Center.Y-extent.Y
	within := mgl64.Vec2{float64(x & (1<<l.Level - 1)), float64(y & (1<<l.Level - 1))}
	h := honeycomb{camera.Size, camera.Zoom * side, within.Add(camera.Fraction).Mul(1 / side)}

	// span returns the blocks of the world that are at most so many pixels from the centre's, and how far
	// the centre's lies from the first of them.
	span := func(center, size int64, pixels float64) (start int64, blocks int, shift int32) {
		center, reach := center>>l.Level, int64(pixels/h.zoom)+3
		nearest := func(block int64) int64 { return min(max(block, 0), (size-1)>>l.Level) }
		first := nearest(center - reach)
		shift = int32(min(max(center-first, -farAway), farAway))
		return first << l.Level, int(nearest(center+reach)-first) + 1, shift
	}
	var right, down int32
	l.X, l.Columns, right = span(x, extent.Width, float64(h.size.X)/2/hexWidth+float64(h.size.Y)/4)
	l.Y, l.Rows, down = span(y, extent.Height, float64(h.size.Y)/2)
	l.X, l.Y = l.X+extent.X, l.Y+extent.Y

	f.Hexagons = &Hexagons{make([]int32, h.size.X), make([]HexRow, h.size.Y)}
	for x := range f.Hexagons.Positions {
		f.Hexagons.Positions[x] = h.position(x) + right*hexUnit
	}
	for y := range f.Hexagons.Rows {
		f.Hexagons.Rows[y] = h.row(y, grid)
		f.Hexagons.Rows[y].Near += down
	}
}

// HexPalette returns the marks that hexagons use, each above its colour.
func (f *Frame) HexPalette() (palette [4]uint32) {
	for i, mark := range []Stop{markCell, markGrid, markEdge, markOutside} {
		palette[i] = uint32(mark)<<24 | f.Palette[mark]
	}
	return palette
}

func (f *Frame) paintHexagons(picture *image.RGBA, inks []uint32) {
	columns, rows := uint32(f.Lattice.Columns), uint32(f.Lattice.Rows)
	for y, hexRow := range f.Hexagons.Rows {
		pixels := picture.Pix[y*picture.Stride:]
		for x, position := range f.Hexagons.Positions {
			column, row, line := hexRow.pick(position)
			switch across, down := uint32(column), uint32(row); {
			case across+1 > columns+1 || down+1 > rows+1:
				setPixel(pixels, x, f.Palette[markOutside])
			case across >= columns || down >= rows:
				setPixel(pixels, x, f.Palette[markEdge])
			case line:
				setPixel(pixels, x, f.Palette[markGrid])
			case f.icons != nil:
				setPixel(pixels, x, f.icons.onHexagon(inks[down*columns+across], &hexRow, position, row, y))
			default:
				setPixel(pixels, x, over(f.Palette[markCell], inks[down*columns+across]))
			}
		}
	}
}
