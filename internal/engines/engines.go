// Package engines picks the engine that --engine names, and gives all of them,
// the reference included, one face.
package engines

import (
	"fmt"
	"image"
	"slices"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/view"
)

// The names of the engines.
const (
	Auto = "auto"
	GPU  = "gpu"
	CPU  = "cpu"
	Ref  = "ref"
)

// CheckName reports a name that is no engine's.
func CheckName(name string) error {
	if !slices.Contains([]string{Auto, GPU, CPU, Ref}, name) {
		return fmt.Errorf("unknown engine %q: use auto, gpu, cpu or ref", name)
	}
	return nil
}

// Engine is an open device. It belongs to the goroutine that opened it.
type Engine struct {
	Name string // never Auto
	// Reason says why Auto passed over the GPU, if it did.
	Reason string
	GPU    *gpu.Device // nil unless Name is GPU

	device engine.Device
}

// Open starts an engine without a window.
func Open(name string, kernel gpu.Options) (*Engine, error) {
	return Choose(name, func() (*gpu.Device, error) { return gpu.Open(kernel) })
}

// Choose starts an engine, and calls openGPU only if that may be the one.
func Choose(name string, openGPU func() (*gpu.Device, error)) (*Engine, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	if name == CPU || name == Ref {
		return &Engine{Name: name, device: cpu.New()}, nil
	}
	device, err := openGPU()
	if err == nil && name == Auto && device.Software() {
		err = fmt.Errorf("%s is a software renderer, and slower", device.Name())
		device.Close()
	}
	switch {
	case err == nil:
		return &Engine{Name: GPU, GPU: device, device: device}, nil
	case name == GPU:
		return nil, err
	}
	return &Engine{Name: CPU, Reason: err.Error(), device: cpu.New()}, nil
}

// CPUVariants returns the CPU engine once for each instruction set, fastest first.
func CPUVariants() []*Engine {
	var variants []*Engine
	for _, device := range cpu.Variants() {
		variants = append(variants, &Engine{Name: CPU, device: device})
	}
	return variants
}

// Close releases the device. Close the engine's worlds first.
func (e *Engine) Close() {
	if e.GPU != nil {
		e.GPU.Close()
	}
}

// Device describes the hardware.
func (e *Engine) Device() string {
	if e.Name == Ref {
		return "cpuref, one cell at a time"
	}
	return e.device.Name()
}

// DefaultMemory is the budget of a world that is given none.
func (e *Engine) DefaultMemory() int64 { return e.device.DefaultMemory() }

// Announcement says which engine runs, and why.
func (e *Engine) Announcement() string {
	text := fmt.Sprintf("using the %s engine (%s)", e.Name, e.Device())
	if e.Reason != "" {
		text += ": " + e.Reason
	}
	return text
}

// Picture draws a world without a window: in shaders on a GPU, and else in Go.
func (e *Engine) Picture(w *World, camera view.Camera, style view.Style) (*image.RGBA, error) {
	frame := view.NewFrame(camera, w.Rule().World, style)
	var blocks view.Blocks
	if w.Sample(frame.Lattice, &blocks); w.Err() != nil {
		return nil, w.Err()
	}
	if e.GPU != nil {
		return e.GPU.Paint(frame, &blocks)
	}
	return frame.Paint(blocks.Inks), nil
}
