// Package sim opens an engine by name, and runs worlds on it. Each engine implements Universe (tiled.go,
// tree.go, reference.go), so callers need not know which one holds the cells. A Simulation wraps a Universe,
// and under Auto moves the world from engine to engine as it runs (choose_device.go, choose_tree.go, move.go).
package sim

import (
	"fmt"
	"slices"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/hashlife"
)

// The names of the engines.
const (
	Auto = "auto"
	GPU  = "gpu"
	CPU  = "cpu"
	Hash = "hash"
	Ref  = "ref"
)

// Names lists them.
var Names = []string{Auto, GPU, CPU, Hash, Ref}

// UsesGPU reports whether the engine of that name may use a GPU.
func UsesGPU(name string) bool { return name == Auto || name == GPU }

// TakesTrees reports whether the engine of that name can hold a pattern without expanding it.
func TakesTrees(name string) bool { return name == Auto || name == Hash }

// CheckName reports a name that is no engine's.
func CheckName(name string) error {
	if !slices.Contains(Names, name) {
		return fmt.Errorf("unknown engine %q: use auto, gpu, cpu, hash or ref", name)
	}
	return nil
}

// Engine is the user's choice of engine, with the devices that its worlds may run on. It belongs to the
// goroutine that opened it.
type Engine struct {
	// ExpectedGenerations is how long each world will probably run, or 0 if that is not known.
	ExpectedGenerations int64
	// Notify is given messages about calibration, and Moved those about Auto's moves. Either may be nil.
	Notify, Moved func(message string)

	name string
	cpu  engine.Device
	gpuState
	speeds       speeds
	failedTrials int           // of the tree, by all its worlds
	preparing    time.Duration // see Simulation.Preparing
}

// Open starts an engine without a window. Auto opens the GPU only once it has work for
// it, or if the options name one.
func Open(name string, options gpu.Options) (*Engine, error) {
	return newEngine(name, options, options.Device != "", func() (*gpu.Device, error) { return gpu.Open(options) })
}

// OpenWith is Open for a caller that already has a GL context, such as a window. It calls openGPU at once,
// unless the engine never uses a GPU.
func OpenWith(name string, options gpu.Options, openGPU func() (*gpu.Device, error)) (*Engine, error) {
	return newEngine(name, options, true, openGPU)
}

func newEngine(name string, options gpu.Options, openNow bool, openGPU func() (*gpu.Device, error)) (*Engine, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	e := &Engine{name: name, cpu: cpu.New(), gpuState: gpuState{open: openGPU, kernelForced: ForcesKernel(options)}}
	if name == Auto {
		e.speeds = guessSpeeds()
	}
	if name == GPU || (name == Auto && openNow) {
		// A GPU that was asked for is used even if it is a software renderer.
		asked := name == GPU || options.Device != ""
		if !e.openGPU(asked) && asked {
			return nil, e.whyNoGPU
		}
	}
	return e, nil
}

// CPUVariants returns the CPU engine once for each instruction set, fastest first.
func CPUVariants() (variants []*Engine) {
	for _, device := range cpu.Variants() {
		variants = append(variants, &Engine{name: CPU, cpu: device})
	}
	return variants
}

// Close releases the devices. Close the engine's worlds first.
func (e *Engine) Close() {
	if e.gpu != nil {
		e.gpu.Close()
	}
}

// Name is the name that the engine was opened with.
func (e *Engine) Name() string { return e.name }

// Device describes the hardware of an engine other than Auto.
func (e *Engine) Device() string { return e.describe(locationOf(e.name)) }

// location is what holds a world's cells.
type location int

const (
	onCPU location = iota // as tiles, or in the reference engine
	onGPU
	onTree
	locations // how many there are
)

// otherDevice is onGPU for onCPU, and the reverse.
func (at location) otherDevice() location { return onCPU + onGPU - at }

// locationOf is where an engine's worlds are, unless Auto finds better.
func locationOf(name string) location {
	switch name {
	case GPU:
		return onGPU
	case Hash:
		return onTree
	}
	return onCPU
}

// device is the one whose memory a location uses.
func (e *Engine) device(at location) engine.Device {
	if at == onGPU {
		return e.gpu
	}
	return e.cpu
}

func (e *Engine) describe(at location) string {
	switch {
	case e.name == Ref:
		return "cpuref, one cell at a time"
	case at == onTree:
		return "HashLife, " + figures.Count(int64(hashlife.Threads()), "thread")
	}
	return e.device(at).Name()
}

func tell(listener func(string), message string) {
	if listener != nil {
		listener(message)
	}
}
