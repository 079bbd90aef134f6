package engine

// Stepping is a loop. Each time round, advance picks a kind of pass, makes a plan unless the present one still
// serves (plan.go), and submits a batch of passes to the backend (queue.go). A batch that is collected moves the
// generation on, and says where cells have changed, which the next plan starts from.

import (
	"cmp"
	"context"
	"time"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// Step advances the world by n generations. It stops early if the context ends, at the
// memory budget with a *MemoryError, or before a cell would pass ±2^60. Unless Err
// reports a failure, the world then stands intact at some generation on the way.
func (w *World) Step(ctx context.Context, n int64) error {
	if err := ctx.Err(); err != nil && n > 0 {
		return err
	}
	from := w.generation
	err := w.run(n, longestPass, nil, func() bool { return ctx.Err() != nil })
	if err == nil && w.generation-from < n {
		return ctx.Err()
	}
	return err
}

// StepFor advances the world by up to n generations, for about as long as given,
// and returns how many it completed. That can be 0 in a huge world: the work is
// kept for the next call, and the world meanwhile shows its last whole generation.
func (w *World) StepFor(n int64, d time.Duration) (int64, error) {
	from := w.generation
	err := w.runFor(n, d, nil)
	return w.generation - from, err
}

// runFor is run for about as long as given. It stops submitting once the queued work will leave less than a third
// of that time, or less than the last advance took.
func (w *World) runFor(n int64, d time.Duration, c *counter) error {
	last := w.now()
	deadline := last.Add(d)
	return w.run(n, d, c, func() bool {
		now := w.now()
		lastAdvance := now.Sub(last)
		last = now
		left := deadline.Sub(now) - w.stepRate.timeFor(w.queue.work())
		return left < max(d/3, lastAdvance)
	})
}

// Prepare compiles the shaders that Step(n) needs, for callers that time it.
func (w *World) Prepare(n int64) error {
	w.updateLimits()
	full := int64(w.fullDepth())
	if n >= full {
		w.backend.Prepare(int(full))
	}
	if n%full != 0 {
		w.backend.Prepare(w.depthFor(n % full))
	}
	return w.Err()
}

// updateLimits drops the plan if the backend's kernel has changed, as it may with the rule or after calibration.
func (w *World) updateLimits() {
	if limits := w.backend.Limits(); limits != w.limits {
		w.dropPlan()
		w.limits = limits
	}
}

// run submits work until n generations are on their way or stop says so. It then waits for all of that, so that
// no other method meets a batch in the queue. The caller can wait up to maxWait for a single batch.
func (w *World) run(n int64, maxWait time.Duration, c *counter, stop func() bool) error {
	err := automaton.CheckAdvance(w.generation, n)
	if err != nil {
		return err
	}
	w.updateLimits()
	goal := w.generation + n
	for w.generationAfterQueue() < goal {
		err = w.advance(goal-w.generationAfterQueue(), maxWait, c)
		if err != nil || stop() || (c != nil && c.isOver) {
			break
		}
	}
	for len(w.queue) > 0 {
		w.collect(c)
	}
	return cmp.Or(w.Err(), err)
}

// advance does the next piece of work towards n more generations than those in the queue.
func (w *World) advance(n int64, maxWait time.Duration, c *counter) error {
	spec, n := w.nextPasses(n, maxWait, c)
	batchTime := min(maxWait, longestBatchTime)
	if w.passesAvailable(spec, n) > 0 {
		return w.runBatch(spec, n, batchTime, c)
	}
	if len(w.queue) > 0 {
		w.collect(c) // its changes may show that the plan can go on
		return w.Err()
	}
	w.dropPlan()
	if w.skipIfAsleep(c.untilNext(w.generation, n)) {
		c.countIfDue(w)
		return w.Err()
	}
	if err := w.makePlan(spec, n, w.stepRate.workIn(batchTime)); err != nil {
		return err
	}
	if w.nearMaxCoordinate() && n > 1 {
		return nil // this plan has just allocated an outermost tile, so the next advance must plan one generation
	}
	return w.runBatch(w.plan.passSpec, n, batchTime, c)
}

// nextPasses returns the kind of pass that suits n generations, and how many of those generations it may run.
func (w *World) nextPasses(n int64, maxWait time.Duration, c *counter) (passSpec, int64) {
	if w.nearMaxCoordinate() {
		return w.specFor(1, false), 1
	}
	depth := c.tallyDepth(w, n)
	tally := depth > 0
	if !tally { // stepping must stop for each count
		n = c.untilNext(w.generationAfterQueue(), n)
		depth = w.depthFor(n)
	}
	if w.limits.InPlace {
		depth = w.depthWithin(depth, min(max(maxWait, shortPass), longestPass))
	}
	return w.specFor(depth, tally), n
}

// passesAvailable is how many passes the present plan can give towards n generations. With 0, it does not serve.
func (w *World) passesAvailable(wanted passSpec, n int64) int {
	p := &w.plan
	if p.jobsSubmitted > 0 {
		// A pass that is half done is finished even at another depth, rather than lose the work.
		fits := !p.tally && !wanted.tally && int64(p.depth) <= n
		if fits || p.passSpec == wanted {
			return 1
		}
	}
	if p.passSpec != wanted {
		return 0
	}
	queuedGenerations := w.generationAfterQueue() - w.generation
	n = min(n, p.validFor-queuedGenerations)
	if len(p.border) > 0 {
		n = min(n, w.longestBatch(wanted)) // leaves some of validFor for the batch that is queued next
	}
	return int(min(max(n, 0)/int64(p.depth), tile.MostPasses))
}

// runBatch submits a batch of the plan, and collects those that may not stay in the queue.
func (w *World) runBatch(spec passSpec, n int64, batchTime time.Duration, c *counter) error {
	mayLeaveRange := w.nearMaxCoordinate()
	c.beforeBatch(w)
	w.submit(w.passesAvailable(spec, n), batchTime)
	// The world can be measured, for its bounds or for a count, only while the queue is empty.
	mayStayQueued := w.limits.Ahead
	stopsForCount := !spec.tally && c.due(w.generationAfterQueue())
	if mayLeaveRange || stopsForCount {
		mayStayQueued = 0
	}
	for len(w.queue) > mayStayQueued {
		w.collect(c)
	}
	if mayLeaveRange && w.Err() == nil {
		return w.undoIfOutOfRange(c)
	}
	return w.Err()
}

// fullDepth is the most generations in a pass, for this backend and this world.
func (w *World) fullDepth() int {
	widestHalo := min(w.columns.widestHalo(), w.rows.widestHalo())
	deepest := min(w.limits.Depth, max(w.generationsToCross(widestHalo), 1))
	hasKernel := deepest == w.limits.Depth || w.limits.AnyDepth
	if w.seams.singleGenerations || !hasKernel {
		return 1
	}
	return deepest
}

// depthFor is the deepest pass that the backend has for up to n generations.
func (w *World) depthFor(n int64) int {
	if full := w.fullDepth(); n >= int64(full) {
		return full
	}
	if w.limits.AnyDepth {
		return int(n)
	}
	return 1
}

// depthWithin halves a depth until a whole pass of it would end in time, or is one generation.
func (w *World) depthWithin(depth int, d time.Duration) int {
	for ; depth > 1; depth /= 2 {
		tiles := w.awakeTiles
		if w.mustWakeAll(depth) {
			tiles = int64(len(w.byKey))
		}
		if float64(tiles)*w.specFor(depth, false).costOver(tile.Whole) <= w.stepRate.workIn(d) {
			break
		}
	}
	return depth
}
