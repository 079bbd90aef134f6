package identify

import (
	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Other counts, among the objects, what cannot be named: it needs the world's edges or walls, or is too large.
const Other = "other"

// mostNamed is the cells times the generations that naming a cluster may cost.
const mostNamed = 1 << 22

// The parts of a large oscillator can lie well apart, so clusters that fail are tried again with a wider gap.
const (
	narrowGap = 4
	wideGap   = 12
)

// countClusters names the objects in a world that repeats as a whole. Its ships may go round a torus, and
// so never escape. Each cluster of cells is therefore taken out, and tried alone on the plane.
func (s *search) countClusters(cells object.Cells, generation, period int64) map[string]int64 {
	r := s.world.Rule()
	if r.FillsEmptySpace() || s.isTooCostlyToCluster(cells) {
		return nil
	}
	if s.Classify { // This is apart from the count, since it must leave the cells where they lie.
		objects, _ := s.takeApart(cells, generation, period)
		s.classify(s.plane, objects)
	}
	// A cluster that goes all round a torus is cut where it is first met, which must not depend on where it lies.
	objects, others := s.takeApart(object.Flattened(cells, r.World), generation, period)
	counts := s.count(s.plane, objects)
	if others > 0 {
		counts[Other] += others
	}
	return counts
}

// isTooCostlyToCluster is for long ranges, since the flood fill looks at every position within reach of each cell.
func (s *search) isTooCostlyToCluster(cells object.Cells) bool {
	const mostLooks = 1 << 28
	across := 2 * (s.plane.Reach() + wideGap)
	return s.plane.Reach() > object.Reach && int64(len(cells)) > mostLooks/(across*across)
}

// takeApart also returns how many clusters do not repeat alone.
func (s *search) takeApart(cells object.Cells, generation, period int64) (objects []object.Object, others int64) {
	for _, gap := range []int64{narrowGap, wideGap} {
		var failed object.Cells
		forEachCluster(cells, s.world.Rule().World, gap+s.plane.Reach()-object.Reach, func(cluster object.Cells) {
			within := max(min(period, mostNamed/int64(len(cluster))), 4)
			ash, proved := s.plane.Ash(s.ctx, cluster, generation, within)
			objects = append(objects, ash...)
			if !proved && gap == wideGap {
				others++
			} else if !proved {
				failed = append(failed, cluster...)
			}
		})
		cells = failed
	}
	return objects, others
}

// forEachCluster flood-fills the cells that are within a gap of each other. A cluster that lies across
// the world's seams is laid out flat.
func forEachCluster(cells object.Cells, world rule.World, gap int64, visit func(object.Cells)) {
	left := new(patterns.Grid)
	for _, cell := range cells {
		x, y, _ := world.Locate(cell.X, cell.Y)
		left.Set(x, y, patterns.Cell{State: cell.State})
	}
	for _, seed := range cells {
		var cluster object.Cells
		take := func(x, y int64) {
			atX, atY, _ := world.Locate(x, y)
			if state := left.At(atX, atY).State; state != 0 {
				left.Set(atX, atY, patterns.Cell{})
				cluster = append(cluster, object.Cell{X: x, Y: y, State: state})
			}
		}
		take(seed.X, seed.Y)
		for i := 0; i < len(cluster); i++ { //nolint:intrange // the cluster grows meanwhile
			for dy := range 2*gap + 1 {
				for dx := range 2*gap + 1 {
					take(cluster[i].X+dx-gap, cluster[i].Y+dy-gap)
				}
			}
		}
		if len(cluster) > 0 {
			visit(cluster.Sorted())
		}
	}
}
