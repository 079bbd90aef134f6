package sim

import (
	"context"
	"math/bits"
	"time"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// Slice is a good time to step for, between two looks at a progress bar or a signal.
const Slice = 250 * time.Millisecond

// deviceChoiceSlice is the longest slice while Auto may soon change the world's device. A world that has
// settled on the GPU gets longer ones, which keep the card's queue full.
const deviceChoiceSlice = 40 * time.Millisecond

// Step advances by n generations, or as many as the context and the budget allow.
func (w *Simulation) Step(ctx context.Context, n int64) error {
	return automaton.StepInSlices(ctx, n, Slice, w.StepFor)
}

// StepFor advances by up to n generations, for about as long as given.
func (w *Simulation) StepFor(n int64, d time.Duration) (int64, error) {
	from := w.Generation()
	err := w.runSlice(n, n, d, func(d time.Duration) error {
		_, err := w.Universe.StepFor(n, d)
		return err
	})
	return w.Generation() - from, err
}

// EndJump is for a run that stops early. It spends at most a Slice on reaching about the generation that a jump
// has worked through, so that its work is not lost.
func (w *Simulation) EndJump() error {
	underway := w.Underway()
	if underway == 0 {
		return nil
	}
	// Half of it is more surely done everywhere, and a power of two finds the most in the memos.
	_, err := w.Universe.StepFor(1<<max(bits.Len64(uint64(underway))-2, 0), Slice)
	return err
}

// StepCounting is StepFor, and counts the cells on the way. With UntilNoRed it goes no further than the
// first counted generation that has no red cell, on any engine.
func (w *Simulation) StepCounting(n int64, d time.Duration, when automaton.Counting) ([]Count, error) {
	if when.UntilNoRed && w.location == onGPU && n > 1 {
		return w.stepBackToNoRed(n, d, when)
	}
	return w.countSlice(n, d, when)
}

func (w *Simulation) countSlice(n int64, d time.Duration, when automaton.Counting) (counts []Count, err error) {
	err = w.runSlice(n, when.Every, d, func(d time.Duration) (err error) {
		counts, err = w.stepCounting(n, d, when)
		return err
	})
	return counts, err
}

// slice is the record of one call's stepping, by which Auto judges where the world should be.
type slice struct {
	stepped  int64 // generations
	left     int64 // generations that were asked for and not reached
	interval int64 // the most generations that may pass before the caller needs the cells or their count
	took     time.Duration
	allowed  time.Duration
}

// runSlice calls step once, for up to n generations. Before that it calibrates the GPU if that is due.
// Auto may move the world before and after.
func (w *Simulation) runSlice(n, interval int64, allowed time.Duration, step func(time.Duration) error) error {
	if err := w.calibrateOrLeaveGPU(n); err != nil {
		return err
	}
	w.considerTree(n, interval, allowed)
	began, from := time.Now(), w.Generation()
	err := step(w.sliceLength(allowed))
	last := slice{stepped: w.Generation() - from, interval: interval, took: time.Since(began), allowed: allowed}
	last.left = n - last.stepped
	w.deviceChoice.sinceChange.add(last)
	if err != nil {
		if w.moveForRoom(err) || w.moveToTreeForRoom(err, last) {
			return nil
		}
		return err
	}
	leftTree := w.judgeTree(last)
	if !leftTree && w.location != onTree {
		w.chooseDevice(last)
	}
	return nil
}

// sliceLength cuts a slice short where Auto wants to judge it sooner.
func (w *Simulation) sliceLength(allowed time.Duration) time.Duration {
	settledOnGPU := w.location == onGPU && w.deviceChoice.measurements >= 2 // a warm-up, and one that counts
	if w.location != onTree && w.mayChangeDevice() && !settledOnGPU {
		allowed = min(allowed, deviceChoiceSlice)
	}
	if w.isJudging() {
		allowed = min(allowed, w.treeChoiceSlice())
	}
	return allowed
}

// Prepare does what Step(n) would do before it steps, for callers that time it.
func (w *Simulation) Prepare(n int64) error {
	if err := w.calibrateOrLeaveGPU(n); err != nil {
		return err
	}
	return w.Universe.Prepare(n)
}

// calibrateOrLeaveGPU readies a world on the GPU for n generations, by calibrating if that is worth it.
// If no kernel works or the GPU has been abandoned, the world moves to the CPU, or else the reason is returned.
func (w *Simulation) calibrateOrLeaveGPU(n int64) error {
	if w.location != onGPU {
		return nil
	}
	method := w.method()
	due := w.engine.mayCalibrate(method) && worthCalibrating(method, w.Usage().AwakeTiles, w.generationsAhead(n))
	if due && w.engine.Calibrate(method) == nil {
		defer w.engine.addPreparingTime(time.Now())
		return w.Universe.Prepare(n)
	}
	if w.engine.whyNoGPU != nil && w.mayChangeDevice() && w.changeDevice(w.engine.whyNoGPU.Error()) {
		return nil
	}
	return w.engine.whyNoGPU
}
