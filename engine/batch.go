package engine

import (
	"math/bits"

	"github.com/lifegl/lifegl/internal/tile"
)

// batch is the work between two looks at the tiles. One of a single pass may be
// submitted in pieces, since it writes only to the back copy and to the colours
// of dead cells.
type batch struct {
	depth, passes int
	nodes         []*node
	jobs          []tile.Job
	done          int // jobs already run
}

func (b *batch) generations() int64 { return int64(b.depth * b.passes) }

func (b *batch) cost() (work float64) {
	for i := range b.jobs {
		work += passCost(b.jobs[i].Window, b.depth)
	}
	return work * float64(b.passes)
}

func (b *batch) reset() { *b = batch{nodes: b.nodes[:0], jobs: b.jobs[:0]} }

// plan chooses the next batch of up to n generations, and allocates the tiles
// that it can reach. If that fails, no cell has changed.
func (w *World) plan(n int64, quota float64) error {
	depth := w.depthFor(n)
	// Sleepers are only known to repeat after a multiple of the last depth.
	if depth%w.period != 0 || w.neverSleeps() {
		w.wakeAll()
	}
	passes := w.affordablePasses(depth, n, quota)
	reach := int32(depth * passes)

	var missing []key
	for _, from := range w.awake {
		for directions := reached(from, reach); directions != 0; {
			if direction := directions.next(); from.around[direction] == nil {
				if k, ok := w.keyBeside(from.key, direction); ok {
					missing = append(missing, k)
				}
			}
		}
	}
	if len(missing) > 0 {
		if err := w.allocate(missing); err != nil {
			return err
		}
	}

	b := &w.batch
	b.depth, b.passes = depth, passes
	for _, from := range w.awake {
		b.include(from, from.changed.Grow(reach))
	}
	for _, from := range w.awake {
		for directions := reached(from, reach); directions != 0; {
			direction := directions.next()
			if to := from.around[direction]; to != nil {
				dx := [3]int32{to.width, 0, -from.width}[direction%3]
				dy := [3]int32{to.height, 0, -from.height}[direction/3]
				b.include(to, from.changed.Grow(reach).Move(dx, dy))
			}
		}
	}
	if len(b.nodes) > w.limits.Jobs {
		b.passes = 1
	}
	for _, n := range b.nodes {
		b.jobs = append(b.jobs, n.job())
	}
	return nil
}

func (w *World) affordablePasses(depth int, n int64, quota float64) int {
	passes := int(min(n, int64(min(w.limits.Batch, narrowest)))) / depth
	if passes <= 1 {
		return 1
	}
	cost := 1.0
	for _, n := range w.awake {
		cost += passCost(n.changed.Grow(int32(depth*passes)).Intersect(tile.Whole), depth)
	}
	return max(1, int(min(float64(passes), quota/cost)))
}

// directions is a set of indices into node.around.
type directions uint16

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
	return set &^ (1 << tile.Self)
}

func (b *batch) include(n *node, part tile.Box) {
	if n.window.Empty() {
		b.nodes = append(b.nodes, n)
	}
	n.window = n.window.Union(part.Intersect(n.box()))
}

func (n *node) job() tile.Job {
	job := tile.Job{
		X: n.x, Y: n.y, Width: n.width, Height: n.height, WestWidth: n.westWidth, NorthHeight: n.northHeight,
		Inside: n.inside, Window: n.window,
	}
	for direction, other := range &n.around {
		if other != nil {
			job.Slots[direction] = other.slot
		}
	}
	return job
}

func (w *World) commitBatch() {
	b := &w.batch
	w.awake = w.awake[:0]
	for i, n := range b.nodes {
		w.computed += float64(n.window.Area() * b.generations())
		if b.jobs[i].Changed.Empty() && !n.changed.Empty() {
			w.dozed++
		}
		n.window, n.changed = tile.Box{}, tile.Box{}
		w.wake(n, b.jobs[i].Changed)
		w.unsettle(n)
	}
	w.generation += b.generations()
	w.front ^= b.passes & 1
	w.period = b.depth
	b.reset()
}

// abandonBatch drops a half-done batch. What it wrote to the back copy counts as
// changed, so that it gets written again.
func (w *World) abandonBatch() {
	for i, n := range w.batch.nodes {
		if i < w.batch.done {
			w.wake(n, n.window)
		}
		n.window = tile.Box{}
	}
	w.batch.reset()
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
