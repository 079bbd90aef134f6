package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/lifegl/lifegl/internal/tile"
)

// plan makes a table for up to n generations, and allocates the tiles that it needs.
// At the budget it falls back on one generation, with every spare tile freed, before
// it gives up. If it fails, no cell has changed.
func (w *World) plan(s style, n int64, quota float64) error {
	if w.dozed > len(w.byKey)/4+4 {
		w.sweep()
	}
	w.wakeFor(s.depth)
	if w.dense() && w.planStanding(s) == nil {
		return nil
	}
	err := w.planFitted(s, w.affordablePasses(s, n, quota))
	if errors.As(err, new(*MemoryError)) {
		w.sweep()
		w.wakeFor(1)
		if err = w.planFitted(style{1, s.tally}, 1); err != nil {
			return fmt.Errorf("stopped at generation %d: %w", w.generation, err)
		}
	}
	return err
}

// wakeFor wakes the sleepers unless they are known to repeat after a pass of that depth.
func (w *World) wakeFor(depth int) {
	if depth%w.period != 0 || w.neverSleeps() {
		w.wakeAll()
	}
}

// wakeAll forgets which cells are known to repeat.
func (w *World) wakeAll() {
	w.period = 1
	if w.needsEveryTile(w.rule) {
		for n := range w.all() {
			w.wake(n, n.box())
		}
		return
	}
	w.measure(func(n *node) bool { return n.changed != n.box() })
	for n := range w.all() {
		w.wake(n, n.summary.Bounds)
	}
}

// neverSleeps is true of worlds where cells change with nothing changing nearby.
func (w *World) neverSleeps() bool {
	return w.needsEveryTile(w.rule) && (w.rule.ThreeState || w.options.NoSleep)
}

// dense reports whether a standing table would be within the backend's slack.
func (w *World) dense() bool {
	var needed, whole int64
	for _, n := range w.awake {
		area := n.box().Area()
		needed, whole = needed+min(n.changed.Grow(int32(w.limits.Batch)).Area(), area), whole+area
	}
	allowed := int64(float64(needed) * w.limits.Slack)
	for i := 0; i < len(w.awake) && whole <= allowed; i++ {
		for direction, other := range &w.awake[i].around {
			if other == nil || other.changed.Empty() {
				if _, ok := w.keyBeside(w.awake[i].key, direction); ok {
					whole += w.awake[i].box().Area() / 2 // it probably borders another too
				}
			}
		}
	}
	return needed > 0 && whole <= allowed
}

// planStanding takes the awake tiles whole, with rings of tiles around them to grow into.
func (w *World) planStanding(s style) error {
	t := &w.table
	for _, n := range w.awake {
		t.include(n, n.box())
	}
	// A large table is dear to plan, and a ring is a small part of it.
	inner := 0
	for range 1 + min(len(w.awake)/8192, 3) {
		ring, had := t.nodes[inner:], len(w.byKey)
		if err := w.allocateAround(ring, func(*node) directions { return everyWay }); err != nil {
			for _, n := range t.nodes {
				n.window = tile.Box{}
			}
			t.nodes = t.nodes[:0]
			return err
		}
		inner, w.dozed = len(t.nodes), w.dozed+len(w.byKey)-had
		for _, n := range ring {
			for _, other := range &n.around {
				if other != nil && other.window.Empty() {
					t.include(other, other.box())
				}
			}
		}
	}
	for _, n := range t.nodes[inner:] {
		rim := rimTile{node: n}
		for direction, other := range &n.around {
			if _, ok := w.keyBeside(n.key, direction); ok && (other == nil || other.window.Empty()) {
				rim.outside |= 1 << direction
			}
		}
		if rim.outside != 0 {
			t.rim = append(t.rim, rim)
		}
	}
	w.finishPlan(s)
	t.standing, t.awakeCells = true, w.awakeCells
	t.good = w.leeway()
	return nil
}

// planFitted takes what the changes can reach in that many passes.
func (w *World) planFitted(s style, passes int) error {
	t, reach := &w.table, int32(s.depth*passes)
	if err := w.allocateAround(w.awake, func(n *node) directions { return reached(n, reach) }); err != nil {
		return err
	}
	for _, from := range w.awake {
		t.include(from, from.changed.Grow(reach))
	}
	for _, from := range w.awake {
		for directions := reached(from, reach); directions != 0; {
			direction := directions.next()
			if to := from.around[direction]; to != nil {
				dx := [3]int32{to.width, 0, -from.width}[direction%3]
				dy := [3]int32{to.height, 0, -from.height}[direction/3]
				t.include(to, from.changed.Grow(reach).Move(dx, dy))
			}
		}
	}
	w.finishPlan(s)
	t.good = int64(reach)
	return nil
}

func (w *World) affordablePasses(s style, n int64, quota float64) int {
	passes := int(min(n, w.longestBatch(s))) / s.depth
	if passes <= 1 {
		return 1
	}
	cost := 1.0
	for _, n := range w.awake {
		cost += passCost(n.changed.Grow(int32(s.depth*passes)).Intersect(tile.Whole), s.depth)
	}
	return max(1, int(min(float64(passes), quota/cost)))
}

// longestBatch is the generations between two looks at where the changes are. Batches
// that count cells are longer, because sparing the waits is what they are for.
func (w *World) longestBatch(s style) int64 {
	if s.tally {
		return narrowest
	}
	return int64(min(w.limits.Batch, narrowest))
}

// allocateAround creates the neighbours that the nodes lack in some directions.
func (w *World) allocateAround(nodes []*node, wanted func(*node) directions) error {
	var missing []key
	for _, from := range nodes {
		for directions := wanted(from); directions != 0; {
			if direction := directions.next(); from.around[direction] == nil {
				if k, ok := w.keyBeside(from.key, direction); ok {
					missing = append(missing, k)
				}
			}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return w.allocate(missing)
}

func (t *table) include(n *node, part tile.Box) {
	if n.window.Empty() {
		t.nodes = append(t.nodes, n)
	}
	n.window = n.window.Union(part.Intersect(n.box()))
}

// finishPlan turns the windows of the table's nodes into jobs, and hands them over.
func (w *World) finishPlan(s style) {
	t := &w.table
	slices.SortFunc(t.nodes, func(a, b *node) int { return cmp.Compare(a.slot, b.slot) })
	t.style, t.jobs = s, slices.Grow(t.jobs, len(t.nodes))
	for _, n := range t.nodes {
		t.jobs = append(t.jobs, n.job())
		t.cost, t.area = t.cost+passCost(n.window, s.depth), t.area+n.window.Area()
		n.window = tile.Box{}
	}
	w.backend.Plan(t.jobs, s.depth)
}

func (n *node) job() tile.Job {
	job := tile.Job{
		X: n.x, Y: n.y, Width: n.width, Height: n.height, WestWidth: n.westWidth, NorthHeight: n.northHeight,
		Inside: n.inside, Window: n.window, Changed: n.changed,
	}
	for direction, other := range &n.around {
		if other != nil {
			job.Slots[direction] = other.slot
		}
	}
	return job
}

// directions is a set of indices into node.around.
type directions uint16

const everyWay directions = 0b111_101_111

func (d *directions) next() int {
	direction := bits.TrailingZeros16(uint16(*d))
	*d &= *d - 1
	return direction
}

// reached returns the neighbours that lie within reach of a tile's changes.
func reached(n *node, reach int32) directions {
	b := n.changed.Grow(reach)
	row := directions(0b010)
	if b.X0 < 0 {
		row |= 0b001
	}
	if b.X1 > n.width {
		row |= 0b100
	}
	set := row << 3
	if b.Y0 < 0 {
		set |= row
	}
	if b.Y1 > n.height {
		set |= row << 6
	}
	return set & everyWay
}
