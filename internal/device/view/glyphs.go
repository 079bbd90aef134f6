package view

// This file has the icons that are made of geometry, and so are sharp at any size.

import "math"

const opaque = 0xff << 24

// figure reports whether it covers a place. Both x and y run from -1 to 1 across a cell.
type figure func(x, y float64) bool

// icon draws the figure in the state's colour.
func (f figure) icon() icon {
	return func(x, y float64, color uint32) uint32 {
		if f(2*x-1, 2*y-1) {
			return opaque | color
		}
		return 0
	}
}

// forAll gives every state the figure.
func (f figure) forAll(uint8, int) icon { return f.icon() }

// turned returns the figure so many quarters anticlockwise.
func (f figure) turned(quarters uint8) figure {
	return func(x, y float64) bool {
		for range quarters % 4 {
			x, y = -y, x
		}
		return f(x, y)
	}
}

func (f figure) without(hole figure) figure {
	return func(x, y float64) bool { return f(x, y) && !hole(x, y) }
}

func disc(radius float64) figure {
	return func(x, y float64) bool { return x*x+y*y <= radius*radius }
}

func diamond(radius float64) figure {
	return func(x, y float64) bool { return math.Abs(x)+math.Abs(y) <= radius }
}

var (
	square figure = func(_, _ float64) bool { return true }
	// hexagon leaves out the corners that are no neighbours under a hexagonal rule.
	hexagon figure = func(x, y float64) bool { return math.Abs(x-y) <= 1 }
	// The arrows point east. The second has two heads.
	arrow       figure = func(x, y float64) bool { return hasHead(x, y, 0.9) || (x < 0 && math.Abs(y) < 0.2) }
	doubleArrow figure = func(x, y float64) bool { return hasHead(x, y, 0.95) || hasHead(x, y, 0.1) }
	// dart points east too.
	dart figure = func(x, y float64) bool { return 2.2*math.Abs(y) < 0.85-x && x > -0.35-0.6*math.Abs(y) }
)

func hasHead(x, y, tip float64) bool { return x > tip-0.95 && math.Abs(y) < 0.8*(tip-x) }

// namedIcons are those that a table can ask for.
var namedIcons = map[string]iconSet{
	"circles":   disc(0.95).forAll,
	"diamonds":  diamond(1).forAll,
	"hexagons":  hexagon.forAll,
	"triangles": triangles,
}

// triangles splits a cell in two. State 1 is its lower left half, 2 its upper right half, and 3 both.
func triangles(state uint8, _ int) icon {
	halves := min(state, 3)
	return figure(func(x, y float64) bool {
		return (halves&1 != 0 && y-x > 0.1) || (halves&2 != 0 && x-y > 0.1)
	}).icon()
}

// builtInIcons goes by the name of a table that is built in.
var builtInIcons = map[string]iconSet{"JvN29": vonNeumannIcon, "Langtons-Ant": antIcon}

// vonNeumannIcon cuts an excited cell's arrow out of a full square, so that signals stand out.
func vonNeumannIcon(state uint8, _ int) icon {
	const ordinary, special, confluent = 9, 17, 25
	switch {
	case state < ordinary:
		return disc(0.75).icon()
	case state >= confluent:
		return confluentFigure(state - confluent).icon()
	}
	pointer := arrow
	if state >= special {
		pointer = doubleArrow
	}
	pointer = pointer.turned(state - ordinary)
	isExcited := (state-ordinary)/4%2 == 1
	if isExcited {
		return square.without(pointer).icon()
	}
	return pointer.icon()
}

// confluentFigure is a hollow diamond. Its left half is filled if it is excited now, and its right if it will be.
func confluentFigure(excitement uint8) figure {
	inner := diamond(0.6)
	return diamond(1).without(func(x, y float64) bool {
		isFilled := (x < 0 && excitement&2 != 0) || (x >= 0 && excitement&1 != 0)
		return inner(x, y) && !isFilled
	})
}

// antIcon shows an ant on a square of state 1 as a hole in a full one.
func antIcon(state uint8, _ int) icon {
	const onEmpty, onFull = 2, 6
	if state < onEmpty {
		return square.icon()
	}
	ant := dart.turned(5 - (state-onEmpty)%4) // north, and then clockwise
	if state >= onFull {
		return square.without(ant).icon()
	}
	return ant.icon()
}
