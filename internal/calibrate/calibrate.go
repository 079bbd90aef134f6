// Package calibrate finds a GPU's fastest kernel by trying each, and remembers it.
package calibrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/celldiff"
	"github.com/lifegl/lifegl/internal/kernels"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Limit is how long a calibration may keep a run waiting.
const Limit = 2 * time.Second

// Trial is how one kernel did.
type Trial struct {
	Kernel         string  `json:"kernel"`
	CellsPerSecond float64 `json:"cells_per_second,omitempty"`
	// Problem is why the kernel was dropped. With no speed either, there was no time to try it.
	Problem string `json:"problem,omitempty"`
}

// Result is all the trials.
type Result struct {
	Trials  []Trial `json:"trials"`
	Winner  Trial   `json:"winner"`
	Seconds float64 `json:"seconds"`
}

// ErrNoKernel reports a GPU that cannot be trusted with any work.
var ErrNoKernel = errors.New("no kernel works on this driver")

// Each kernel is timed in several turns, so that a slow spell does not decide.
const (
	turns = 2
	turn  = 40 * time.Millisecond
)

// Run tries the kernels in order, as many as fit the limit, and leaves the device with
// the fastest that is right. After an error it has its default kernel.
func Run(d *gpu.Device, candidates []kernels.Kernel, limit time.Duration) (result Result, err error) {
	began := time.Now()
	defer func() {
		result.Seconds, err = time.Since(began).Seconds(), cmp.Or(err, d.SetKernel(gpu.Options{Kernel: result.Winner.Kernel}))
	}()
	want, err := sample(cpu.New())
	if err != nil {
		return result, err
	}
	track, err := newTrack(d)
	if err != nil {
		return result, err
	}
	defer track.Close()

	// All are compiled before any is timed, because a card that has been idle runs slower.
	result.Trials = make([]Trial, len(candidates))
	var right []*Trial
	var longest time.Duration
	for i, k := range candidates {
		trial, timing := &result.Trials[i], time.Duration(len(right)+2)*turns*turn
		if trial.Kernel = k.Name; len(right) > 0 && time.Since(began)+longest*5/4+timing > limit {
			continue
		}
		checking := time.Now()
		if err := check(d, k, want); err != nil {
			trial.Problem = err.Error()
		} else {
			right = append(right, trial)
		}
		longest = max(longest, time.Since(checking))
	}
	if len(right) == 0 {
		return result, ErrNoKernel
	}
	for i := range 1 + turns*len(right) {
		// The first turn only teaches the engine how fast the device is.
		trial := right[i%len(right)]
		rate, err := timeTurn(d, trial.Kernel, track)
		if err != nil {
			return Result{Trials: result.Trials}, err
		}
		if trial.CellsPerSecond = max(trial.CellsPerSecond, rate); trial.CellsPerSecond > result.Winner.CellsPerSecond {
			result.Winner = *trial
		}
	}
	return result, nil
}

func soupOn(d engine.Device, world rule.World, area patterns.Rect) (*engine.World, error) {
	p := patterns.New(rule.Life())
	p.Rule.World = world
	w, err := engine.New(d, p, engine.Options{NoSleep: true})
	if err != nil {
		return nil, err
	}
	if err := w.Fill(patterns.Soup{Area: area, Density: 0.5, Seed: 1}); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// sample steps a soup that lies across seams, through several passes of any kernel. It
// needs the same shaders as the track, so that each kernel is compiled once.
func sample(d engine.Device) (*patterns.Grid, error) {
	w, err := soupOn(d, rule.World{}, patterns.Centered(600, 300))
	if err != nil {
		return nil, err
	}
	defer w.Close()
	err = w.Step(context.Background(), 48)
	p, readErr := w.Pattern()
	return p.Cells, cmp.Or(err, readErr)
}

func check(d *gpu.Device, k kernels.Kernel, want *patterns.Grid) error {
	if err := d.SetKernel(gpu.Options{Kernel: k.Name}); err != nil {
		return err
	}
	got, err := sample(d)
	if err != nil {
		return err
	}
	if cell := celldiff.First(got, want); cell != nil {
		return fmt.Errorf("it differs from the CPU engine: %s", cell)
	}
	return nil
}

// newTrack returns a dense world that fills the device several times over.
func newTrack(d *gpu.Device) (*engine.World, error) {
	side := int64(8192)
	if memory := d.DefaultMemory(); d.Software() {
		side = 2048
	} else if memory >= 16<<30 {
		side = 24576
	} else if memory > 2<<30 {
		side = 16384
	}
	return soupOn(d, rule.World{Shape: rule.Torus, Width: side, Height: side}, patterns.Centered(side, side))
}

// timeTurn returns the cell updates a second.
func timeTurn(d *gpu.Device, kernel string, track *engine.World) (float64, error) {
	const plenty = 1 << 30
	// One pass, untimed, takes the new plan that a change of kernel needs.
	err := cmp.Or(d.SetKernel(gpu.Options{Kernel: kernel}), track.Step(context.Background(), 16))
	began, before := time.Now(), track.Usage().Computed
	for err == nil && (time.Since(began) < turn/2 || track.Usage().Computed == before) {
		_, err = track.StepFor(plenty, turn/2)
	}
	return (track.Usage().Computed - before) / time.Since(began).Seconds(), err
}
