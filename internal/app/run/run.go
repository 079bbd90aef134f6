// Package run takes a world through so many generations: it steps, records, stops when
// told, and saves. It knows nothing of flags or terminals.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lifegl/lifegl/internal/app/measure"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/app/until"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/remedy"
)

// Run steps one world to a generation. Only World and Goal are needed.
type Run struct {
	World    *sim.Simulation
	Goal     int64      // the generation to stop at
	Until    until.Stop // what ends the run before the Goal
	Record   measure.Set
	Log      *Log
	Watchers []Watcher
	// Progress is told how many more generations are done.
	Progress func(generations int64)
	// CheckpointFailed is told why a checkpoint could not be written. The run goes on.
	CheckpointFailed func(error)

	// Stepping is the time so far, less that of compiling, recording and saving.
	Stepping time.Duration
	// Stopped is why a run with an Until ended. It is empty if the run was cut short.
	Stopped until.Stop

	reported   int64 // the generation that Progress has been told of, which may lie within a jump
	checkpoint *checkpoint
	stopper    *Stopper
	history    *automaton.RedHistory // nil unless Record needs it
}

// Watcher looks at a world at the start, every so many generations, and at the end.
type Watcher struct {
	Every int64
	Look  func() error
}

// begin notes where the run starts. Only the first call counts, since resuming moves the world on.
func (r *Run) begin() {
	if r.stopper != nil {
		return
	}
	r.stopper = NewStopper(r.Until, r.World.ActingRule(), r.World.Generation())
	r.beginHistory()
	if r.Log != nil {
		r.Log.Series.Rule = r.World.Rule()
	}
}

// Advance steps to the goal, and brings the log and the checkpoint up to wherever it stops.
// Unless the world has an error, it is worth saving whatever else went wrong.
func (r *Run) Advance(ctx context.Context) (stopped error) {
	w := r.World
	r.begin()
	if r.Log != nil && len(r.Log.Series.Samples) == 0 {
		stopped = r.Log.record(w)
	}
	if stopped == nil {
		stopped = r.stepAndWatch(ctx)
	}
	if stopped != nil && r.checkpoint != nil && w.Err() == nil {
		r.saveOrWarn()
	}
	if w.Err() != nil || r.Log == nil {
		return cmp.Or(stopped, w.Err())
	}
	if errors.Is(stopped, r.Log.err) {
		stopped = nil // finish reports it
	}
	return errors.Join(stopped, r.Log.finish(w))
}

// stepAndWatch pauses at each generation that the stopper or a watcher must see.
func (r *Run) stepAndWatch(ctx context.Context) error {
	w := r.World
	first := w.Generation()
	for {
		more, why := r.stopper.Check(ctx, w.Acting(), w.Generation(), r.Goal)
		r.Stopped = why
		for _, watcher := range r.Watchers {
			sinceLook := (w.Generation() - first) % watcher.Every
			if sinceLook == 0 || more == 0 {
				if err := watcher.Look(); err != nil {
					return err
				}
			}
			more = min(more, watcher.Every-sinceLook)
		}
		if more == 0 {
			return nil
		}
		if err := r.step(ctx, more); err != nil {
			return err
		}
	}
}

// step takes n generations, or fewer if the world dies out. It works in short slices of time, so
// that interruptions and checkpoints need not wait.
func (r *Run) step(ctx context.Context, n int64) error {
	w := r.World
	longestStep := n
	if r.Log != nil {
		longestStep = min(n, r.Log.Every)
	}
	err := w.Prepare(longestStep)
	goal, saved := w.Generation()+n, w.Generation()
	for w.Generation() < goal && err == nil {
		if ctx.Err() != nil {
			return r.interrupted()
		}
		err = r.stepSlice(goal - w.Generation())
		if err == nil && r.checkpoint != nil && r.checkpoint.isDue() {
			// Within one long jump there is nothing new to save, until it ends.
			if w.Generation() > saved || !w.EndJumpSoon() {
				r.saveOrWarn()
				saved = w.Generation()
			}
		}
		if r.stopper.hasDiedOut(w) {
			break
		}
	}
	return err
}

func (r *Run) interrupted() error {
	if r.Log == nil && r.Until != until.Extinct { // those must see each generation that they stop at
		if err := r.World.EndJump(); err != nil {
			return err
		}
	}
	return remedy.Interruption(fmt.Sprint("interrupted at generation ", r.World.Generation()))
}

// stepSlice takes as many of n generations as fit in one slice of time, and logs their counts.
func (r *Run) stepSlice(n int64) error {
	w := r.World
	r.reported = max(r.reported, w.Generation())
	began := time.Now()
	preparing := w.Preparing()
	counts, err := r.stepAndCount(n)
	r.Stepping += time.Since(began) - (w.Preparing() - preparing)
	r.addToHistory(counts)
	if r.Progress != nil {
		more := max(w.Generation()+w.Underway()-r.reported, 0)
		r.reported += more
		r.Progress(more)
	}
	if r.Log == nil {
		return err
	}
	isNoRow := func(c sim.Count) bool { return (c.Generation-r.stopper.start)%r.Log.Every != 0 }
	return cmp.Or(r.Log.add(slices.DeleteFunc(counts, isNoRow)...), err)
}

func (r *Run) stepAndCount(n int64) (counts []sim.Count, err error) {
	w := r.World
	when, followsRed := r.counting()
	step := func(n int64) (err error) {
		if when.Every == 0 {
			_, err = w.StepFor(n, sim.Slice)
		} else {
			counts, err = w.StepCounting(n, sim.Slice, when)
		}
		return err
	}
	if r.Until == until.Extinct || followsRed {
		// A step that passes the end is taken again, and one that passes the last change is counted for nothing.
		// Keeping it no longer than the run so far bounds that waste.
		n = min(n, max(w.Generation()-r.stopper.start, until.Stride))
	}
	if r.Until != until.Extinct {
		err = step(n)
		return counts, err
	}
	err = stepWhileAlive(w, n, step)
	return slices.DeleteFunc(counts, func(c sim.Count) bool { return c.Generation > w.Generation() }), err
}
