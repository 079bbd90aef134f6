package engine_test

import (
	"testing"
	"time"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/base/noise"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// speckle gives each cell a colour of its own, which a soup's patches do not.
func speckle(p *patterns.Pattern) *patterns.Pattern {
	p.Colored = true
	for at := range p.Cells.All() {
		rgb := noise.Absorb(noise.Absorb(1, at.X), at.Y) & 0xffffff
		p.Cells.Set(at.X, at.Y, patterns.Cell{State: 1, Color: patterns.Color(rgb)})
	}
	return p
}

// These have births enough to be blended in rows, with every number of parents.
func TestCrowdedColorMatchesReference(t *testing.T) {
	for _, rule := range []string{
		"Life:T520,37", "Seeds:P257,50", "B1357/S1357:T100,300", "B2468/S012:K256*,20", "B45678/S2345:T17,15",
		"B8/S:T64,64", "B24/S34H:T300,33", "B1234/S0V:C40,260", "B2-a3i/S12:S70",
	} {
		t.Run(rule, func(t *testing.T) {
			p := kit.Empty(t, rule)
			soup := patterns.Soup{Area: patterns.Extent(p.Rule.World), Density: 0.45}
			if p.Rule.Birth == 1<<8 {
				soup.Density = 0.9
			}
			kit.Must(t, cpuref.Fill(p, soup))
			first := kit.After(t, speckle(p), 1)
			later := kit.After(t, first, 21)
			onEveryCPU(t, func(t *testing.T, device engine.Device) {
				w := start(t, device, p)
				defer w.Close()
				step(t, w, 1)
				holds(t, w, first)
				step(t, w, 21)
				holds(t, w, later)
			})
		})
	}
}

// An oscillator's cells repeat long before its colours do.
func TestAnOscillatorSleepsOnceItsColorsRepeat(t *testing.T) {
	p := kit.Load(t, "figure-eight")
	p.Cells = p.Cells.Translated(-2, 250)
	w := start(t, cpu.New(), speckle(p))
	defer w.Close()
	for range 40 {
		step(t, w, 16)
		p = kit.After(t, p, 16)
		holds(t, w, p)
	}
	kit.Equal(t, "awake tiles", w.Usage().AwakeTiles, 0)
}

// The glider passes the sleepers within a pass's reach, so that they are stepped in its halo.
func TestSleepersKeepTheirColorsBesideAWindow(t *testing.T) {
	p := kit.Load(t, "glider")
	p.Cells = p.Cells.Translated(-60, -60)
	for i, name := range []string{"blinker", "figure-eight", "blinker", "pulsar", "figure-eight"} {
		for at, cell := range kit.Load(t, name).Cells.All() {
			p.Cells.Set(at.X+30*int64(i)-10+3*int64(i), at.Y+30*int64(i)-34, cell)
		}
	}
	w := start(t, cpu.New(), speckle(p))
	defer w.Close()
	for range 12 {
		step(t, w, 64)
		p = kit.After(t, p, 64)
		holds(t, w, p)
	}
}

func TestAPassInPlaceIsNeverLeftHalfDone(t *testing.T) {
	p, area := kit.Empty(t, "Life:T1024,1024"), patterns.Centered(1024, 1024)
	p.Colored = true
	// One job in a batch would cut any pass that can be cut.
	device := &spy{Device: cpu.New(), mostJobs: 1}
	w, want := soupIn(t, device, p, area), soupIn(t, openGPU(t, gpu.Options{}), p, area)
	defer want.Close()
	for _, patience := range []time.Duration{0, time.Second, 0, time.Second, time.Second, 0, 0} {
		stepped, err := w.StepFor(16, patience)
		kit.Must(t, err)
		step(t, want, stepped)
		kit.Equal(t, "checksum", w.Checksum(), want.Checksum())
	}
	agree(t, w, want, 20)
}

func TestAHurriedStepTakesShallowPassesInPlace(t *testing.T) {
	p := kit.Empty(t, "Life:T1024,1024")
	p.Colored = true
	w := soupIn(t, cpu.New(), p, patterns.Centered(1024, 1024))
	step(t, w, 64)
	kit.Equal(t, "generations in one turn on a slow machine", takeOneTurn(t, w), 0)
}
