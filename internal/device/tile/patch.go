package tile

import (
	"math/bits"

	"github.com/lifegl/lifegl/rule"
)

// HasSeams reports whether a world joins edges with a shift, a twist or a turn, so
// that what lies across them is not a tile as it is stored.
func HasSeams(w rule.World) bool { return w.Shape > rule.Box || w.Shift != 0 }

// Turn is where a step to the right and a step down lead in another tile.
type Turn struct{ RightX, RightY, DownX, DownY int8 }

// Apply turns an offset.
func (t Turn) Apply(x, y int32) (int32, int32) {
	return x*int32(t.RightX) + y*int32(t.DownX), x*int32(t.RightY) + y*int32(t.DownY)
}

// Preserves reports whether a rule on nine cells looks the same after the turn: neighbours stay neighbours,
// and any nine cells have the same fate as before.
func (t Turn) Preserves(r rule.Rule) bool {
	if r.Family() == rule.Table { // whose fates Lives does not give
		return t == Turn{RightX: 1, DownY: 1}
	}
	const middle = 4 // of nine bits in reading order
	seen := r.Neighbours() | 1<<middle
	for cells := range uint16(1 << 9) {
		var turned uint16
		for rest := cells & seen; rest != 0; rest &= rest - 1 {
			i := int32(bits.TrailingZeros16(rest))
			x, y := t.Apply(i%3-1, i/3-1)
			if max(x, -x, y, -y) > 1 {
				return false
			}
			turned |= 1 << (3*y + x + middle)
		}
		if turned&^seen != 0 || r.Lives(cells, 0) != r.Lives(turned, 0) {
			return false
		}
	}
	return true
}

// Patch fills a box of one tile from another, whose cells it may mirror or turn.
// Shaders read it as it lies in memory.
type Patch struct {
	From, To Slot
	Box      Box
	X, Y     int16 // the source of the box's top-left cell
	Turn
}

// Source returns where a cell of the box comes from.
func (p *Patch) Source(x, y int32) (int32, int32) {
	x, y = p.Apply(x-p.Box.X0, y-p.Box.Y0)
	return int32(p.X) + x, int32(p.Y) + y
}

// Sources returns the box that the cells come from.
func (p *Patch) Sources() Box {
	firstX, firstY := int32(p.X), int32(p.Y)
	lastX, lastY := p.Source(p.Box.X1-1, p.Box.Y1-1)
	return Box{min(firstX, lastX), min(firstY, lastY), max(firstX, lastX) + 1, max(firstY, lastY) + 1}
}
