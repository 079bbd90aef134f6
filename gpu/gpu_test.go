//go:build cgo

package gpu

import (
	"testing"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func open(t *testing.T) *Device {
	d, err := Open(Options{})
	kit.Need(t, "an OpenGL 4.3 context", err)
	t.Cleanup(d.Close)
	return d
}

func start(t *testing.T, d engine.Device, p *patterns.Pattern) *engine.World {
	w, err := engine.New(d, p, engine.Options{})
	kit.Must(t, err)
	t.Cleanup(w.Close)
	return w
}

// Every other test relies on this to turn a misuse of OpenGL into a failure.
func TestADriverComplaintBecomesAnError(t *testing.T) {
	w := start(t, open(t), kit.Load(t, "glider"))
	gl.Enable(gl.RGBA)
	kit.Refuses(t, w.Step(t.Context(), 1), "OpenGL on", "error 0x500")
	_, err := w.Pattern()
	kit.Refuses(t, err, "OpenGL on")
}

// With these limits, 56 tiles need several layers, texture growth and several dispatches a pass.
func TestSmallLimitsChangeNoCell(t *testing.T) {
	for _, name := range []string{"Life", "colour", "Tri/n01=0.2/n12=0.3/p12=0.1/p20=0.3"} {
		t.Run(name, func(t *testing.T) {
			d, p := open(t), kit.Empty(t, "Life")
			d.limits.groups, d.limits.storageBytes, d.limits.layers, d.limits.textureBytes = 2, 1024, 4, 32<<20
			if p.Colored = name == "colour"; !p.Colored {
				p = kit.Empty(t, name)
			}
			w := start(t, d, p)
			for i := range int64(14) {
				soup := patterns.Soup{Area: patterns.Rect{X: 512*i - 10, Y: -10, Width: 20, Height: 20}, Density: 0.5, RedShare: 0.3, Seed: uint64(i)}
				kit.Must(t, w.Fill(soup))
				kit.Must(t, cpuref.Fill(p, soup))
			}
			kit.Must(t, w.Step(t.Context(), 41))
			got, err := w.Pattern()
			kit.Must(t, err)
			want := kit.After(t, p, 41).Cells
			kit.SameCells(t, got.Cells, want)
			kit.Equal(t, "population", w.Population(), want.Population())
		})
	}
}

func TestAWorldBeyondTheDeviceIsRefusedWithTheSizeThatFits(t *testing.T) {
	d := open(t)
	d.limits.textureBytes = 17 * 8192
	w := start(t, d, kit.Load(t, "glider"))
	kit.Refuses(t, w.Fill(patterns.Soup{Area: patterns.Centered(2048, 2048), Density: 0.5}), "this device holds at most", "1024x1024")
	kit.Equal(t, "population", w.Population(), 5)
}

func TestHardwareGetsEnoughInvocations(t *testing.T) {
	s := chooseShape(false, Options{})
	for _, side := range []int{16384, 65536} {
		across := side / 256 * side / 256 * rowTexels / s.texels
		if invocations := across * 256 / s.rows(0, s.depth, across); invocations < 100_000 {
			t.Errorf("a world of side %d keeps %d invocations in flight", side, invocations)
		}
	}
}
