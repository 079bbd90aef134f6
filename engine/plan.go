package engine

// A plan is the list of jobs that the backend holds: which part of which tile to compute in each pass. A cell
// can change only near one that changed in the last pass, so a plan covers the tiles' changed boxes and as much
// around them as the changes can spread. There are two kinds, and one for long ranges:
//
//   - A tight plan (plan_tight.go) computes only what the changes can reach in one batch, and serves that batch.
//   - A reusable plan (plan_reusable.go) computes whole tiles. Where most cells are awake that wastes little,
//     and it serves batch after batch with no more work for the host.

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// plan is the host's side of the backend's list of jobs. The zero plan is none.
//
// A pass may be submitted in parts, since it leaves the current generation intact: it writes only to the other
// bank, and to the colours of dead cells. The exception is a pass of several generations under Limits.InPlace.
type plan struct {
	passSpec
	nodes []*node
	jobs  []*tile.Job // those of the nodes
	cost  float64     // of a pass, in cell updates
	area  int64       // of the jobs' windows

	validFor int64 // how many generations it can serve, counting from the world's current one
	allStale bool  // whether markStale has been called for every node since one was last measured

	// These describe a pass that has been submitted only in part. Between passes they are zero.
	jobsSubmitted int
	tallied       []int64 // how the cells in each group of states have changed in number
	crossed       bool    // whether a tally has found a red cell in the last column

	reusable   bool
	border     []borderTile // of a reusable plan
	awakeCells int64        // the world's, when a reusable plan was made
}

// passSpec is what all the passes of a plan have in common.
type passSpec struct {
	depth int   // generations in a pass
	halo  int32 // the cells around a job's window that it reads
	tally bool  // whether the backend counts the cells after each pass
}

func (w *World) specFor(depth int, tally bool) passSpec {
	return passSpec{depth: depth, halo: w.spread(depth), tally: tally}
}

// spread is how many cells a change can travel in so many generations.
func (w *World) spread(generations int) int32 { return int32(generations * w.ruleRange) }

// generationsToCross is the inverse of spread.
func (w *World) generationsToCross(cells int32) int { return int(cells) / w.ruleRange }

// costOver estimates a pass over a window in cell updates. Loading and storing a cell costs about three.
func (k passSpec) costOver(window tile.Box) float64 {
	return float64(window.Grow(k.halo).Area()) * float64(k.depth+3)
}

// makePlan plans up to n generations, of about so many cell updates at most, and allocates the tiles that they
// need. If they would pass the budget, it frees every spare tile and tries again with one generation. If it
// fails, no cell has changed.
func (w *World) makePlan(spec passSpec, n int64, mostWork float64) error {
	// Finding the spare tiles takes a measurement, so it waits until about a quarter of all may be spare.
	if w.maybeSpare > len(w.byKey)/4+4 {
		w.freeSpareTiles()
	}
	w.wakeFor(spec.depth)
	if w.rule.Family() == rule.LargerThanLife {
		return w.planRangedOrFreeRoom(spec)
	}
	frontier, dense := w.frontier()
	if dense && w.planReusable(spec, frontier) == nil {
		return nil
	}
	err := w.planTight(spec, w.affordablePasses(spec, n, mostWork))
	if !errors.As(err, new(*MemoryError)) {
		return err
	}
	w.freeSpareTiles()
	w.wakeFor(1)
	if err := w.planTight(w.specFor(1, spec.tally), 1); err != nil {
		return fmt.Errorf("stopped at generation %d: %w", w.generation, err)
	}
	return nil
}

// longestBatch is the most generations between two updates of the changed boxes. Changes must not cross a whole
// tile meanwhile. Batches that tally are as long as that allows, since tallies exist to avoid waits.
func (w *World) longestBatch(spec passSpec) int64 {
	longest := w.generationsToCross(narrowestTile)
	if !spec.tally {
		longest = min(longest, w.limits.Batch)
	}
	return int64(longest)
}

// partsOverSeams yields the tiles across a seam that a plan needs for a node, each with the part that it needs.
type partsOverSeams func(*node) iter.Seq2[key, tile.Box]

// allocateAround creates the neighbours that the nodes lack in some directions, and
// the tiles that they need across seams.
func (w *World) allocateAround(nodes []*node, wanted func(*node) directions, overSeams partsOverSeams) error {
	var missing []key
	for _, from := range nodes {
		for direction := range wanted(from).all {
			if from.around[direction] != nil {
				continue
			}
			if k, ok := w.keyBeside(from.key, direction); ok {
				missing = append(missing, k)
			}
		}
		if from.overSeams != 0 {
			for k := range overSeams(from) {
				missing = append(missing, k)
			}
		}
	}
	return w.allocate(missing)
}

// include adds a part of a tile to what is computed.
func (p *plan) include(n *node, part tile.Box) {
	if n.unplanned() {
		p.nodes = append(p.nodes, n)
	}
	n.Window = n.Window.Union(part.Intersect(n.box()))
}

// finishPlan hands the plan to the backend. If there is no room for its ghosts, it clears the plan instead.
func (w *World) finishPlan(spec passSpec) error {
	p := &w.plan
	patches, err := w.linkGhosts(spec.halo)
	if err != nil {
		p.clear()
		return err
	}
	slices.SortFunc(p.nodes, func(a, b *node) int { return cmp.Compare(a.slot(), b.slot()) })
	p.passSpec = spec
	p.jobs = slices.Grow(p.jobs, len(p.nodes))
	for _, n := range p.nodes {
		p.jobs = append(p.jobs, &n.Job)
		p.cost += spec.costOver(n.Window)
		p.area += n.Window.Area()
	}
	w.backend.Plan(p.jobs, spec.depth)
	if len(patches) > 0 {
		w.backend.SetPatches(patches)
	}
	return nil
}

// dropPlan forgets the plan, which must have no batch in the queue, and lists the awake tiles again.
func (w *World) dropPlan() {
	p := &w.plan
	if p.depth == 0 {
		return // there is none
	}
	w.awake = w.awake[:0]
	for i, n := range p.nodes {
		// Half a pass has overwritten the back bank, so the two banks may differ anywhere in these windows.
		if i < p.jobsSubmitted {
			w.setChanged(n, n.Changed.Union(n.Window))
		}
		if !n.asleep() {
			w.awake = append(w.awake, n)
		}
	}
	p.clear()
}

// clear empties the plan, and keeps the memory of its lists for the next.
func (p *plan) clear() {
	for _, n := range p.nodes {
		n.Window = tile.Box{}
	}
	*p = plan{nodes: p.nodes[:0], jobs: p.jobs[:0], border: p.border[:0]}
}
