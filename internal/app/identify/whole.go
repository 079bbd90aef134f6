package identify

import (
	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Other counts, among the objects, what cannot be named: it needs the world's edges, or is too large.
const Other = "other"

// mostNamed is the cells times the generations that naming a cluster may cost.
const mostNamed = 1 << 22

// countWhole names what a world holds that repeats as a whole. Its ships may go round a torus.
func (q *inquiry) countWhole(cells object.Cells, generation, period int64) map[string]int64 {
	r := q.w.Rule()
	if r.FillsEmptySpace() {
		return nil
	}
	world, counts := r.World, map[string]int64{}
	// A cluster that goes all round a torus is cut where it is first met.
	cells = object.Flattened(cells, world)
	// The parts of a large oscillator can lie well apart, so what fails is tried again with wider gaps.
	for _, gap := range []int64{4, 12} {
		var failed object.Cells
		for cluster := range clusters(cells, world, gap) {
			within := min(max(period, 4), max(mostNamed/int64(len(cluster)), 4))
			ash, proved := q.plane.Ash(q.ctx, cluster, generation, within)
			for code, n := range q.plane.Count(q.ctx, ash) {
				counts[code] += n
			}
			if !proved && gap > 4 {
				counts[Other]++
			} else if !proved {
				failed = append(failed, cluster...)
			}
		}
		cells = failed
	}
	return counts
}

// clusters yields the cells that are within a gap of each other, laid flat across the world's seams.
func clusters(cells object.Cells, world rule.World, gap int64) func(yield func(object.Cells) bool) {
	return func(yield func(object.Cells) bool) {
		left := new(patterns.Grid)
		for _, cell := range cells {
			x, y, _ := world.Locate(cell.X, cell.Y)
			left.Set(x, y, patterns.Cell{State: cell.State})
		}
		var cluster object.Cells
		take := func(x, y int64) {
			atX, atY, _ := world.Locate(x, y)
			if state := left.At(atX, atY).State; state != 0 {
				left.Set(atX, atY, patterns.Cell{})
				cluster = append(cluster, object.Cell{X: x, Y: y, State: state})
			}
		}
		for _, seed := range cells {
			cluster = nil
			take(seed.X, seed.Y)
			for i := 0; i < len(cluster); i++ { //nolint:intrange // the cluster grows meanwhile
				for n := range (2*gap + 1) * (2*gap + 1) {
					take(cluster[i].X+n%(2*gap+1)-gap, cluster[i].Y+n/(2*gap+1)-gap)
				}
			}
			if len(cluster) > 0 && !yield(cluster.Sorted()) {
				return
			}
		}
	}
}
