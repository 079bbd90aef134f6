package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/lifegl/lifegl/internal/tile"
)

// longestSubmission keeps the device far from the 2 s at which Windows resets it.
const longestSubmission = 40 * time.Millisecond

// A batch up to shortBatch long may overrun its slice. Pieces would step more halo,
// and there would be no new generation to show between them.
const shortBatch = 16 * time.Millisecond

// Step advances the world by n generations. If the context ends or the error is
// a *MemoryError, the world stands intact at some generation on the way.
func (w *World) Step(ctx context.Context, n int64) error {
	goal, err := w.goal(n)
	for err == nil && w.generation < goal {
		if err = ctx.Err(); err == nil {
			err = w.advance(goal-w.generation, longestSubmission)
		}
	}
	return err
}

// StepFor advances the world by up to n generations, for about as long as given,
// and returns how many it completed. That can be 0 in a huge world: the work is
// kept for the next call, and the world meanwhile shows its last whole generation.
func (w *World) StepFor(n int64, d time.Duration) (int64, error) {
	from, deadline := w.generation, time.Now().Add(d)
	goal, err := w.goal(n)
	for err == nil && w.generation < goal {
		began := time.Now()
		err = w.advance(goal-w.generation, min(d, longestSubmission))
		if time.Until(deadline) < max(d/3, time.Since(began)) {
			break
		}
	}
	return w.generation - from, err
}

// Prepare compiles the shaders that Step(n) needs, for callers that time it.
func (w *World) Prepare(n int64) error {
	full := int64(w.fullDepth())
	if n >= full {
		w.backend.Prepare(int(full))
	}
	if n%full != 0 {
		w.backend.Prepare(w.depthFor(n % full))
	}
	return w.Err()
}

func (w *World) goal(n int64) (int64, error) {
	if n < 0 || n > math.MaxInt64-w.generation {
		return 0, fmt.Errorf("cannot advance generation %d by %d: generations run from 0 to 2^63-1", w.generation, n)
	}
	return w.generation + n, nil
}

func (w *World) fullDepth() int {
	deepest := min(w.limits.Depth, w.columns.deepest(), w.rows.deepest())
	if deepest < w.limits.Depth && !w.limits.AnyDepth {
		return 1
	}
	return deepest
}

func (w *World) depthFor(n int64) int {
	if full := w.fullDepth(); n >= int64(full) {
		return full
	}
	if w.limits.AnyDepth {
		return int(n)
	}
	return 1
}

// advance does one submission's worth of work towards the next n generations.
func (w *World) advance(n int64, slice time.Duration) error {
	if w.batch.generations() > n {
		w.abandonBatch()
	}
	if w.batch.generations() == 0 {
		if len(w.awake) == 0 && n >= int64(w.period) && !w.neverSleeps() {
			w.generation += n - n%int64(w.period) // all of it repeats
			return w.Err()
		}
		if err := w.planWithinBudget(n, w.pace.quota(slice)); err != nil {
			return err
		}
		if whole := w.pace.quota(min(4*slice, shortBatch)); slice < shortBatch && w.batch.cost() <= whole {
			return w.submit(whole)
		}
	}
	return w.submit(w.pace.quota(slice))
}

// neverSleeps is true of worlds where cells change with nothing changing nearby.
func (w *World) neverSleeps() bool {
	return w.needsEveryTile(w.rule) && (w.rule.ThreeState || w.options.NoSleep)
}

// planWithinBudget falls back on one generation, with every spare tile freed,
// before it gives up.
func (w *World) planWithinBudget(n int64, quota float64) error {
	if w.dozed > len(w.byKey)/4+4 {
		w.sweep()
	}
	err := w.plan(n, quota)
	if tooBig := (*MemoryError)(nil); errors.As(err, &tooBig) {
		w.sweep()
		if err = w.plan(1, quota); err != nil {
			return fmt.Errorf("stopped at generation %d: %w", w.generation, err)
		}
	}
	return err
}

// submit runs the next jobs of the batch, and commits it after the last.
func (w *World) submit(quota float64) error {
	b := &w.batch
	end, work := b.done, 0.0
	for end < len(b.jobs) && (b.passes > 1 || (work < quota && end-b.done < w.limits.Jobs)) {
		work += passCost(b.jobs[end].Window, b.depth) * float64(b.passes)
		end++
	}
	if end > b.done {
		start := time.Now()
		w.backend.Step(tile.Batch{Jobs: b.jobs[b.done:end], Depth: b.depth, Passes: b.passes, Front: w.front, Generation: w.generation})
		w.pace.record(work, time.Since(start))
	}
	if err := w.Err(); err != nil {
		return err
	}
	if b.done = end; b.done == len(b.jobs) {
		w.commitBatch()
	}
	return nil
}

// passCost estimates work in cell updates. Moving a cell in and out costs about three.
func passCost(window tile.Box, depth int) float64 {
	return float64(window.Grow(int32(depth)).Area()) * float64(depth+3)
}

// pace learns how much work the device does in a second.
type pace struct{ rate float64 }

// slowestRate is the first guess, and safe on any device.
const slowestRate = 2e8

func (p *pace) quota(d time.Duration) float64 {
	return max(p.rate, slowestRate) * max(d, time.Millisecond).Seconds()
}

func (p *pace) record(work float64, took time.Duration) {
	rate, known := work/max(took, time.Microsecond).Seconds(), max(p.rate, slowestRate)
	// A short submission is mostly latency, and no evidence of a slow device.
	if rate > known || took > 4*time.Millisecond {
		p.rate = min(max(rate, known/2), known*8)
	}
}
