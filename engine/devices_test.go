package engine_test

import (
	"context"
	"testing"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/tile"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func openGPU(t testing.TB, options gpu.Options) engine.Device {
	t.Helper()
	device, err := gpu.Open(options)
	kit.Need(t, "an OpenGL 4.3 context", err)
	t.Cleanup(device.Close)
	return device
}

// onBoth runs a test on the fastest CPU kernels, and on the shaders both as a software
// renderer is fed and as a card is.
func onBoth(t *testing.T, test func(*testing.T, engine.Device)) {
	onKernel(t, kernels.Wide, test)
	onKernel(t, kernels.Group96, test)
	t.Run("cpu", func(t *testing.T) { test(t, cpu.New()) })
}

// onAll adds the other kernels for cards, which differ only under plain rules.
func onAll(t *testing.T, test func(*testing.T, engine.Device)) {
	onEveryCPU(t, test)
	for _, k := range kernels.Candidates[tile.Logical][1:] {
		onKernel(t, k, test)
	}
}

// onEveryCPU is onBoth with the narrower CPU kernels too.
func onEveryCPU(t *testing.T, test func(*testing.T, engine.Device)) {
	onBoth(t, test)
	for _, device := range cpu.Variants()[1:] {
		t.Run(device.Name(), func(t *testing.T) { test(t, device) })
	}
}

func onKernel(t *testing.T, k kernels.Kernel, test func(*testing.T, engine.Device)) {
	t.Run("gpu-"+k.Name, func(t *testing.T) { test(t, openGPU(t, gpu.Options{Kernel: k.Name})) })
}

func start(t kit.T, device engine.Device, p *patterns.Pattern) *engine.World {
	t.Helper()
	w, err := engine.New(device, p, engine.Options{})
	kit.Must(t, err)
	return w
}

func step(t kit.T, w *engine.World, n int64) {
	t.Helper()
	kit.Must(t, w.Step(context.Background(), n))
}

func cellsOf(t kit.T, w *engine.World) *patterns.Grid {
	t.Helper()
	p, err := w.Pattern()
	kit.Must(t, err)
	return p.Cells
}

// holds checks the cells, and everything that the device reduces them to.
func holds(t kit.T, w *engine.World, want *patterns.Pattern) {
	t.Helper()
	kit.SameCells(t, cellsOf(t, w), want.Cells)
	kit.Equal(t, "generation", w.Generation(), want.Generation)
	kit.Equal(t, "population", w.Population(), want.Cells.Population())
	kit.Equal(t, "bounds", w.Bounds(), want.Cells.Bounds())
	kit.Equal(t, "checksum", w.Checksum(), want.Cells.Checksum())
	kit.Must(t, w.Err())
}
