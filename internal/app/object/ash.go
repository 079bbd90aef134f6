package object

import (
	"context"
	"slices"

	"lukechampine.com/uint128"

	"github.com/lifegl/lifegl/patterns"
)

// Reach is the greatest distance, along either axis, at which two cells share a neighbour.
const Reach = 2

// Ash proves that cells are objects which will never disturb each other. It gives up on
// periods longer than within.
func (s *Space) Ash(ctx context.Context, cells Cells, generation, within int64) (objects []Object, proved bool) {
	for span := min(4, within); ctx.Err() == nil; span = min(4*span, within) {
		objects = objects[:0]
		groups := s.Groups(ctx, cells, generation, span)
		for _, group := range groups {
			o, repeats := s.Object(ctx, group, generation, span)
			if !repeats {
				break
			}
			objects = append(objects, o)
		}
		if len(objects) == len(groups) && ctx.Err() == nil {
			if s.OnCollisionCourse(objects) {
				break
			}
			if s.seenInEveryPhase(objects, span) {
				return objects, true
			}
		}
		if span == within {
			break
		}
	}
	return nil, false
}

// Groups parts cells so that no two groups come within Reach in the next so many generations.
func (s *Space) Groups(ctx context.Context, cells Cells, generation, span int64) []Cells {
	sets := NewSets(len(cells))
	now, labels := slices.Clone(cells), slices.Clone([]int32(sets))
	var next Cells
	var nextLabels []int32
	for t := int64(0); t < span && ctx.Err() == nil; t++ {
		s.scan(now, func(w *window) {
			label := int32(absent)
			for _, index := range w.cells {
				if index != absent && labels[index] != label {
					if label == absent {
						label = labels[index]
					}
					label = sets.Join(label, labels[index])
				}
			}
			if state := s.fate(now, w, generation+t); state != 0 {
				next, nextLabels = append(next, Cell{w.x, w.y, state}), append(nextLabels, label)
			}
		})
		now, next, labels, nextLabels = next, now[:0], nextLabels, labels[:0]
	}
	return sets.Part(cells, NewSets(len(cells)))
}

// Drift is the direction in which b moves, as a sees it.
func Drift(a, b *Object) patterns.Point {
	return patterns.Point{X: b.Move.X*a.Period - a.Move.X*b.Period, Y: b.Move.Y*a.Period - a.Move.Y*b.Period}
}

// OnCollisionCourse reports whether objects of different velocities may ever touch.
func (s *Space) OnCollisionCourse(objects []Object) bool {
	var ships, still []*Object
	var allStill patterns.Rect
	for i := range objects {
		if o := &objects[i]; o.Moves() {
			ships = append(ships, o)
		} else {
			still, allStill = append(still, o), allStill.Union(o.Box)
		}
	}
	for i, ship := range ships {
		hits := func(o *Object) bool {
			drift := Drift(o, ship)
			return drift != patterns.Point{} && s.MayMeet(o.Box, ship.Box, Reach, drift)
		}
		if slices.ContainsFunc(ships[:i], hits) || s.MayMeet(allStill, ship.Box, Reach, ship.Move) && slices.ContainsFunc(still, hits) {
			return true
		}
	}
	return false
}

// seenInEveryPhase reports whether so many generations show neighbours of one velocity in
// every pair of their phases. They do if one's period divides the other's.
func (s *Space) seenInEveryPhase(objects []Object, span int64) bool {
	byPeriod := map[int64][]*Object{}
	for i := range objects {
		byPeriod[objects[i].Period] = append(byPeriod[objects[i].Period], &objects[i])
	}
	for p, some := range byPeriod {
		for q, others := range byPeriod {
			for i := 0; p < q && LCM(p, q) > span && i < len(some); i++ {
				if slices.ContainsFunc(others, func(o *Object) bool { return s.MayMeet(some[i].Box, o.Box, Reach) }) {
					return false
				}
			}
		}
	}
	return true
}

// MayMeet reports whether b can come within a distance of a, by any steps in the given
// directions. On a strip only the unbounded side keeps things apart.
func (s *Space) MayMeet(a, b patterns.Rect, distance int64, drifts ...patterns.Point) bool {
	// The moves that bring b near fill a rectangle, and those that it can make fill a cone.
	a = Grown(a, distance)
	left, right := a.X-(b.X+b.Width-1), a.X+a.Width-1-b.X
	top, bottom := a.Y-(b.Y+b.Height-1), a.Y+a.Height-1-b.Y
	separates := func(x, y int64) bool {
		normal := patterns.Point{X: x, Y: y}
		for _, drift := range drifts {
			if isObtuse(normal, drift) {
				return false
			}
		}
		furthest := patterns.Point{X: right, Y: bottom}
		if x < 0 {
			furthest.X = left
		}
		if y < 0 {
			furthest.Y = top
		}
		return Allows(s.rule.World, normal) && isObtuse(normal, furthest)
	}
	if separates(1, 0) || separates(-1, 0) || separates(0, 1) || separates(0, -1) {
		return false
	}
	return !slices.ContainsFunc(drifts, func(d patterns.Point) bool { return separates(d.Y, -d.X) || separates(-d.Y, d.X) })
}

// isObtuse reports whether the dot product is negative. It is exact, since a ship may miss by one cell in 2^60.
func isObtuse(a, b patterns.Point) bool {
	product := func(x, y int64) uint128.Uint128 {
		return uint128.New(uint64(x), uint64(x>>63)).MulWrap(uint128.New(uint64(y), uint64(y>>63)))
	}
	return int64(product(a.X, b.X).AddWrap(product(a.Y, b.Y)).Hi) < 0
}
