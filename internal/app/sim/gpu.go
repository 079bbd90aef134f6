package sim

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/calibrate"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// gpuState is an engine's GPU, and what is known about it.
type gpuState struct {
	open      func() (*gpu.Device, error)
	gpu       *gpu.Device // nil until it is opened
	whyNoGPU  error       // once it is known that there is none to use
	whySlower error       // once it is known to be a software renderer, which only the user may choose

	kernelForced bool // whether flags have chosen its kernels
	// calibrated says which methods have been through calibration, in this run or an earlier.
	calibrated [tile.Methods]bool
	winners    [tile.AllMethods]calibrate.Trial
	// lastCircuit is the rule of the last world to go there, whose shaders are compiled.
	lastCircuit logic.Rule

	snapshotBytes    int64
	roomForSnapshots int64 // 0 until it is asked for
}

// These tell openGPU whether to take a software renderer.
const hardwareOnly, evenSoftware = false, true

// whyAvoidGPU is nil unless it is known that Auto has no GPU to use.
func (e *Engine) whyAvoidGPU() error { return cmp.Or(e.whyNoGPU, e.whySlower) }

// openGPU reports whether there is a GPU to use, opening it the first time.
func (e *Engine) openGPU(takeSoftware bool) bool {
	if e.whyNoGPU != nil || (e.whySlower != nil && !takeSoftware) {
		return false
	}
	if e.gpu != nil {
		return true
	}
	defer e.addPreparingTime(time.Now())
	d, err := e.open()
	e.whyNoGPU = err
	if err != nil {
		return false
	}
	if d.Software() && !takeSoftware {
		e.whySlower = fmt.Errorf("%s is a software renderer, and slower", d.Name())
		d.Close()
		return false
	}
	e.gpu = d
	for method := range tile.Methods {
		if !e.mayCalibrate(method) {
			continue
		}
		if winner, known := calibrate.Recall(d, method); known {
			e.adopt(method, winner)
		}
	}
	return true
}

// AbandonGPU leaves only the CPU engine, whatever was asked for, and keeps the reason.
func (e *Engine) AbandonGPU(why error) {
	e.whyNoGPU = why
	if e.name == GPU {
		e.name = Auto
	}
}

func (e *Engine) addPreparingTime(began time.Time) { e.preparing += time.Since(began) }

// adopt takes in the result of calibrating a method.
func (e *Engine) adopt(method tile.Method, winner calibrate.Trial) {
	e.calibrated[method] = true
	e.winners[method] = winner
	e.speeds[onGPU][method].perUpdate = perUpdateAt(method, winner.CellsPerSecond)
	e.useWinners()
}

// useWinners sets the GPU's kernels. A method that has no winner yet keeps its default.
func (e *Engine) useWinners() {
	var names []string
	for _, winner := range e.winners {
		names = append(names, strings.Fields(winner.Kernel)...) // one name, or none
	}
	_ = e.gpu.SetKernel(gpu.Options{Kernel: strings.Join(names, ",")}) // names from calibration are valid
}

// Winner is the kernel that calibration chose for a method, if it has.
func (e *Engine) Winner(method tile.Method) calibrate.Trial { return e.winners[method] }

// Calibration pays for a run that has enough tiles to fill a card, and enough cell updates to take a middling
// one about half a second.
const leastTilesToCalibrate = 256

var leastUpdatesToCalibrate = [tile.Methods]float64{
	tile.Logical: 1 << 40, tile.Inheriting: 1 << 35, tile.Random: 1 << 35,
}

func worthCalibrating(method tile.Method, tiles, generations int64) bool {
	updates := float64(tiles) * tile.Side * tile.Side * float64(generations)
	return tiles >= leastTilesToCalibrate && updates >= leastUpdatesToCalibrate[method]
}

func (e *Engine) mayCalibrate(method tile.Method) bool {
	hasChoice := method < tile.Methods && !e.kernelForced
	return hasChoice && e.gpu != nil && !e.gpu.Software() && !e.calibrated[method]
}

// Calibrate finds a hardware GPU's fastest kernel for a method, unless that is known or forced. It
// fails only if none works there.
func (e *Engine) Calibrate(method tile.Method) error {
	if !e.mayCalibrate(method) {
		return nil
	}
	defer e.addPreparingTime(time.Now())
	e.calibrated[method] = true
	result, err := calibrate.Run(e.gpu, kernels.Candidates[method], calibrate.Limit, func(kernels.Kernel) {})
	e.useWinners()
	for _, trial := range result.Trials {
		if trial.Problem != "" {
			tell(e.Notify, fmt.Sprintf("dropped the kernel %s: %s", trial.Kernel, trial.Problem))
		}
	}
	if errors.Is(err, calibrate.ErrNoKernel) {
		e.whyNoGPU = fmt.Errorf("%s: %w", e.gpu.Name(), err)
		return e.whyNoGPU
	}
	if err != nil {
		tell(e.Notify, "could not time the kernels, and kept the default: "+err.Error())
		return nil
	}
	winner := result.Winner
	e.adopt(method, winner)
	tell(e.Notify, fmt.Sprintf("timed the kernels in %.1f s: %s is the fastest here, at %s cells/s",
		result.Seconds, winner.Kernel, figures.Short(winner.CellsPerSecond)))
	if err := calibrate.Remember(e.gpu, method, winner); err != nil {
		tell(e.Notify, "the next large run will time them again: "+err.Error())
	}
	return nil
}
