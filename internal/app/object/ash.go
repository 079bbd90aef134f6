package object

import (
	"context"
	"slices"

	"github.com/lifegl/lifegl/patterns"
)

// Reach is Space.Reach under a rule that looks at nine cells.
const Reach = 2

// Ash proves that cells are objects which will never disturb each other. It gives up on periods
// longer than within. Most ash has short periods, so it looks a short way ahead first.
func (s *Space) Ash(ctx context.Context, cells Cells, generation, within int64) (objects []Object, proved bool) {
	for span := min(4, within); ctx.Err() == nil; span = min(4*span, within) {
		objects, allRepeat := s.separateObjects(ctx, cells, generation, span)
		if allRepeat && s.onCollisionCourse(objects) {
			break
		}
		if allRepeat && s.seenInEveryPhase(objects, span) {
			return objects, true
		}
		if span == within {
			break
		}
	}
	return nil, false
}

// separateObjects returns the groups that keep apart for so many generations, if each repeats in that time.
func (s *Space) separateObjects(ctx context.Context, cells Cells, generation, span int64) (objects []Object, ok bool) {
	for _, group := range s.groups(ctx, cells, generation, span) {
		o, repeats := s.Object(ctx, group, generation, span)
		if !repeats {
			return nil, false
		}
		objects = append(objects, o)
	}
	return objects, ctx.Err() == nil
}

// onCollisionCourse reports whether objects of different velocities may ever touch.
func (s *Space) onCollisionCourse(objects []Object) bool {
	var ships, still []*Object
	var allStill patterns.Rect
	for i := range objects {
		if o := &objects[i]; o.Moves() {
			ships = append(ships, o)
		} else {
			still = append(still, o)
			allStill = allStill.Union(o.Box)
		}
	}
	for i, ship := range ships {
		hits := func(o *Object) bool {
			drift := Drift(o, ship)
			return drift != patterns.Point{} && s.MayMeet(o.Box, ship.Box, s.reach, drift)
		}
		// Most ships have left the box around all that stays, which saves trying each object in it.
		hitsStill := s.MayMeet(allStill, ship.Box, s.reach, ship.Move) && slices.ContainsFunc(still, hits)
		if hitsStill || slices.ContainsFunc(ships[:i], hits) {
			return true
		}
	}
	return false
}

// seenInEveryPhase reports whether so many generations are enough to show any two objects that lie close
// together in every pair of their phases. That takes the least common multiple of their periods.
func (s *Space) seenInEveryPhase(objects []Object, span int64) bool {
	byPeriod := map[int64][]*Object{}
	for i := range objects {
		byPeriod[objects[i].Period] = append(byPeriod[objects[i].Period], &objects[i])
	}
	for p, some := range byPeriod {
		for q, others := range byPeriod {
			isNearOthers := func(a *Object) bool {
				return slices.ContainsFunc(others, func(b *Object) bool { return s.MayMeet(a.Box, b.Box, s.reach) })
			}
			if p < q && LCM(p, q) > span && slices.ContainsFunc(some, isNearOthers) {
				return false
			}
		}
	}
	return true
}

// MayMeet reports whether b can come within a distance of a, by any steps in the given
// directions. On a strip only the unbounded side keeps things apart.
func (s *Space) MayMeet(a, b patterns.Rect, distance int64, drifts ...patterns.Point) bool {
	// The moves that would bring b near a fill a rectangle, and the moves that b can make fill a cone.
	// If the two do not overlap, a line separates them, and it runs along an axis or along a drift.
	a = Grown(a, distance)
	left, right := a.X-(b.X+b.Width-1), a.X+a.Width-1-b.X
	top, bottom := a.Y-(b.Y+b.Height-1), a.Y+a.Height-1-b.Y
	// separates tries the line with this normal: the cone must lie in front of it, and the rectangle behind.
	separates := func(x, y int64) bool {
		normal := patterns.Point{X: x, Y: y}
		if slices.ContainsFunc(drifts, func(drift patterns.Point) bool { return isObtuse(normal, drift) }) {
			return false
		}
		foremost := patterns.Point{X: right, Y: bottom}
		if x < 0 {
			foremost.X = left
		}
		if y < 0 {
			foremost.Y = top
		}
		return Allows(s.rule.World, normal) && isObtuse(normal, foremost)
	}
	if separates(1, 0) || separates(-1, 0) || separates(0, 1) || separates(0, -1) {
		return false
	}
	return !slices.ContainsFunc(drifts, func(d patterns.Point) bool {
		return separates(d.Y, -d.X) || separates(-d.Y, d.X)
	})
}
