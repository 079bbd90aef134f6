package rule

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxCoordinate bounds cell coordinates, in both directions, and world sides.
const MaxCoordinate = 1 << 60

// Shape says what happens at the edge of a world.
type Shape uint8

// The shapes of world.
const (
	Plane Shape = iota // no edge
	Torus              // opposite edges are joined
	Box                // cells outside stay dead
)

// World is the space that a rule runs in. A side of 0 is unbounded. A side of
// n spans -n/2 to n-1-n/2. The zero World is the plane.
type World struct {
	Shape         Shape
	Width, Height int64
}

// Finite reports whether both axes are bounded.
func (w World) Finite() bool { return w.Width > 0 && w.Height > 0 }

// String returns the world as a rule suffix, which is empty for the plane.
func (w World) String() string {
	switch w.Shape {
	case Torus:
		return fmt.Sprintf(":T%d,%d", w.Width, w.Height)
	case Box:
		return fmt.Sprintf(":P%d,%d", w.Width, w.Height)
	default:
		return ""
	}
}

func (w World) validate() error {
	unbounded := w.Width == 0 && w.Height == 0
	if w.Shape > Box || (w.Shape == Plane) != unbounded ||
		min(w.Width, w.Height) < 0 || max(w.Width, w.Height) > MaxCoordinate {
		return fmt.Errorf("invalid world %dx%d: the plane has no size, and a torus or box has a side from 1 to 2^60", w.Width, w.Height)
	}
	return nil
}

// parseWorld reads what follows the colon.
func parseWorld(f field) (World, *Error) {
	if f.text == "" {
		return World{}, f.malformed("needs a world after the colon, such as T512,512")
	}
	var w World
	switch f.text[0] {
	case 't':
		w.Shape = Torus
	case 'p':
		w.Shape = Box
	case 'k':
		return w, f.unsupported("a Klein bottle world (:K)")
	case 'c':
		return w, f.unsupported("a cross-surface world (:C)")
	case 's':
		return w, f.unsupported("a sphere world (:S)")
	default:
		return w, f.malformed("has an unknown world: use :Tw,h for a torus or :Pw,h for a box")
	}
	var sides []int64
	for _, side := range f.from(1).split(",") {
		if i := strings.IndexAny(side.text, "+-"); i > 0 && w.Shape == Torus {
			return w, side.from(i).unsupported("a shifted torus")
		}
		n, err := strconv.ParseUint(side.text, 10, 64)
		if err != nil || n > MaxCoordinate || len(sides) == 2 {
			return w, side.malformed("has a bad world size: give a width and a height from 0 to 2^60, as in :T512,512")
		}
		sides = append(sides, int64(n))
	}
	w.Width, w.Height = sides[0], sides[len(sides)-1]
	if w.Width == 0 && w.Height == 0 {
		return World{}, nil
	}
	return w, nil
}
