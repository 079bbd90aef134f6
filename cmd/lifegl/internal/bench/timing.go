package bench

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

// portableCPU checks the vector kernels on a machine with no OpenGL.
const portableCPU = "portable cpu"

// outcome is the end of a run.
type outcome struct {
	checksum uint64
	bounds   patterns.Rect
	engine.Usage
}

// measurement is the timed runs of a row.
type measurement struct {
	outcome
	device                 string
	winner                 string // the kernel that calibration chose
	seconds, deviceSeconds []float64
}

// timer times a row on a peer, from a start in host memory.
type timer func(context.Context, row, *patterns.Pattern) (measurement, error)

// measure times a row on its engine. On a card it may lengthen the row first.
func (r *runner) measure(ctx context.Context, row *row) (measurement, error) {
	timePeer := map[string]timer{Textbook: r.timeTextbook, Bgolly: r.timeBgolly}[row.engine]
	if timePeer == nil {
		return r.timeEngine(ctx, row)
	}
	// The peers cannot make a soup themselves.
	start, err := r.startOf(row.workload)
	if err != nil {
		return measurement{}, err
	}
	return timePeer(ctx, *row, start)
}

// repeat does so many untimed runs to warm up, and then the timed ones. All must agree.
func (r *runner) repeat(device string, warmUps int, run func() (outcome, time.Duration, error)) (measurement, error) {
	m := measurement{device: device}
	for i := range warmUps + r.Repeats {
		result, took, err := run()
		if err != nil {
			return m, err
		}
		if i > 0 && result.checksum != m.checksum {
			return m, errors.New("two runs of the same work differ: run lifegl verify")
		}
		m.outcome = result
		if i >= warmUps {
			m.seconds = append(m.seconds, took.Seconds())
			m.deviceSeconds = append(m.deviceSeconds, result.DeviceTime.Seconds())
		}
	}
	return m, nil
}

// open starts an engine on the GPU that was asked for, with its fastest kernel for the work.
func (r *runner) open(name string, kernel gpu.Options, work *workload) (*sim.Engine, error) {
	if name == portableCPU {
		variants := sim.CPUVariants()
		return variants[len(variants)-1], nil
	}
	kernel.Device = r.Kernel.Device
	e, err := sim.Open(name, kernel)
	if err != nil {
		return nil, err
	}
	e.Notify = func(message string) { r.Notes = append(r.Notes, message) }
	if err := e.Calibrate(work.method()); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// runOnce times only the stepping, which returns when the device has finished.
func (r *runner) runOnce(
	ctx context.Context, e *sim.Engine, work *workload, generations int64,
) (outcome, time.Duration, error) {
	debug.FreeOSMemory() // or two huge worlds would exist at once
	w, err := e.NewWorld(work.pattern, work.soup, engine.Options{MaxMemory: r.MaxMemory, NoSleep: work.soup != nil})
	if err != nil {
		return outcome{}, 0, err
	}
	defer w.Close()
	if err := w.Prepare(generations); err != nil {
		return outcome{}, 0, err
	}
	began := time.Now()
	if err := w.Step(ctx, generations); err != nil {
		return outcome{}, 0, err
	}
	took := time.Since(began)
	if !w.HasChecksum() {
		return outcome{}, 0, errors.New("the result is too large to check: ask for fewer generations")
	}
	usage := w.Usage()
	usage.Bytes = w.HeldBytes()
	return outcome{checksum: w.Checksum(), bounds: w.Bounds(), Usage: usage}, took, w.Err()
}

func (r *runner) timeEngine(ctx context.Context, row *row) (measurement, error) {
	e, err := r.open(row.engine, row.kernel, row.workload)
	if err != nil {
		return measurement{}, err
	}
	defer e.Close()
	if row.mayLengthen && row.engine == sim.GPU {
		if err := r.lengthen(e, row); err != nil {
			return measurement{}, err
		}
	}
	m, err := r.repeat(e.Device(), 1, func() (outcome, time.Duration, error) {
		return r.runOnce(ctx, e, row.workload, row.generations)
	})
	m.winner = e.Winner(row.method()).Kernel
	return m, err
}

// outcomeOf returns an engine's result, running it untimed if no row has.
func (r *runner) outcomeOf(ctx context.Context, key resultKey) (result outcome, err error) {
	if known, ok := r.known[key]; ok {
		return known, nil
	}
	e, err := r.open(key.engine, gpu.Options{}, key.work)
	if err != nil {
		return result, err
	}
	defer e.Close()
	result, _, err = r.runOnce(ctx, e, key.work, key.generations)
	if err == nil {
		r.known[key] = result
	}
	return result, err
}

// startOf returns a workload's first generation in host memory.
func (r *runner) startOf(work *workload) (*patterns.Pattern, error) {
	w, err := sim.CPUVariants()[0].NewWorld(work.pattern, work.soup, engine.Options{MaxMemory: r.MaxMemory})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	return w.Pattern()
}

func (r *runner) timeTextbook(ctx context.Context, row row, start *patterns.Pattern) (measurement, error) {
	device, err := gpu.Open(gpu.Options{Device: r.Kernel.Device})
	if err != nil {
		return measurement{}, err
	}
	defer device.Close()
	area := row.soup.Area
	return r.repeat(device.Name(), 1, func() (outcome, time.Duration, error) {
		torus := tile.Flat{Side: int(area.Width), Cells: make([]byte, area.Width*area.Height)}
		for at := range start.Cells.All() {
			torus.Cells[(at.Y-area.Y)*area.Width+at.X-area.X] = 1
		}
		took, err := device.Textbook(torus, int(row.generations))
		var cells patterns.Grid
		for i, state := range torus.Cells {
			if state != 0 {
				cells.Set(area.X+int64(i%torus.Side), area.Y+int64(i/torus.Side), patterns.Cell{State: state})
			}
		}
		usage := engine.Usage{Bytes: 2 * int64(len(torus.Cells)), Computed: row.cells * float64(row.generations)}
		return outcome{checksum: cells.Checksum(), Usage: usage}, took, errors.Join(err, ctx.Err())
	})
}
