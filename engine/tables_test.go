package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// fewerOnAGPU spares the tests in which each rule is a shader to compile.
func fewerOnAGPU(t *testing.T, checks int) int {
	if strings.Contains(t.Name(), "gpu") {
		return checks / 4
	}
	return checks
}

func TestHistoryAndTablesMatchReference(t *testing.T) {
	onEveryCPU(t, func(t *testing.T, device engine.Device) {
		kit.Property(t, fewerOnAGPU(t, 40), func(t *rapid.T) {
			matchesReference(t, device, kit.DrawPattern(t, kit.DrawHistoryOrTable(t), false))
		})
	})
}

func TestATableWithoutATreeMatchesReference(t *testing.T) {
	p := patterns.New(kit.IntricateTable(t))
	kit.Must(t, cpuref.Fill(p, patterns.Soup{Area: patterns.Centered(70, 40), Density: 0.8}))
	onBoth(t, func(t *testing.T, device engine.Device) {
		w := start(t, device, p)
		defer w.Close()
		step(t, w, 3)
		holds(t, w, kit.After(t, p, 3))
	})
}

func TestASoupIsSpreadEvenlyOverATablesStates(t *testing.T) {
	onBoth(t, func(t *testing.T, device engine.Device) {
		p := kit.Empty(t, "JvN29")
		w := start(t, device, p)
		defer w.Close()
		area := patterns.Rect{X: -150, Y: 1 << 40, Width: 280, Height: 200}
		soup := patterns.Soup{Area: area, Density: 0.5, RedShare: 1}
		kit.Must(t, w.Fill(soup))
		kit.Must(t, cpuref.Fill(p, soup))
		holds(t, w, p)
		for group, cells := range w.CountGroups().Cells {
			if cells < 850 || cells > 1150 {
				t.Errorf("state %d has %d cells, and should have about 1000", group+1, cells)
			}
		}
	})
}

func TestLargerThanLifeMatchesReference(t *testing.T) {
	onEveryCPU(t, func(t *testing.T, device engine.Device) {
		kit.Property(t, fewerOnAGPU(t, 40), func(t *rapid.T) {
			text := kit.DrawRangedText(t, rapid.SampledFrom([]int{1, 2, 5, 6}).Draw(t, "range"))
			others := []string{text, text, "R2,C3,S2-4,7,9-10,B3,6-7,N2", "R3,C2,S,B0,5-9"}
			p := kit.Empty(t, rapid.SampledFrom(others).Draw(t, "rule"))
			for p.Rule.World = kit.DrawWorld(t, p.Rule.FillsEmptySpace()); p.Rule.Validate(false) != nil; {
				p.Rule.World = rule.World{Shape: rule.Torus, Width: p.Rule.World.Width, Height: p.Rule.World.Height}
			}
			if p.Rule.FillsEmptySpace() {
				p.Rule.World.Height = min(p.Rule.World.Height, 33)
			}
			kit.Must(t, cpuref.Fill(p, kit.DrawSoup(t, p.Rule.World)))
			w := start(t, device, p)
			defer w.Close()
			for _, n := range []int64{1, 3} {
				step(t, w, n)
				p = kit.After(t, p, n)
				holds(t, w, p)
			}
		})
	})
}

// The reference would take hours over these, so Golly stands in for it.
func TestLongRangesMatchGolly(t *testing.T) {
	for _, text := range []string{
		"R20,C0,M1,S500..900,B450..700,NM:T700,300", "R33,C4,M0,S500..1000,B500..900,NN:P513,400",
		"R95,C0,M1,S9000..15000,B7000..13000,NM", "R70,C0,M0,S3000..6000,B2500..5000,NC:T300,385",
		"R300,C3,M1,S9000..30000,B4000..24000,NM", "R500,C0,M1,S20000..32000,B5000..28000,NM:T1100,1000",
		"R130,C0,M1,S5000..12000,B3000..9000,NN:T1300,600",
	} {
		t.Run(text, func(t *testing.T) {
			p := kit.Empty(t, text)
			kit.Must(t, cpuref.Fill(p, patterns.Soup{Area: patterns.Centered(290, 260), Density: 0.4}))
			n := int64(3)
			if p.Rule.Range() > 100 {
				n = 1 // after which far too many cells are alive
			}
			path := t.TempDir() + "/start.rle"
			_, err := patterns.Save(path, p)
			kit.Must(t, err)
			want := kit.Load(t, kit.Bgolly(t, path, "-a", "Larger than Life", "-m", fmt.Sprint(n))).Cells
			kit.Equal(t, "cells are left", want.Population() > 1000, true)
			onEveryCPU(t, func(t *testing.T, device engine.Device) {
				w := start(t, device, p)
				defer w.Close()
				step(t, w, n)
				got, to := cellsOf(t, w), want.Bounds()
				kit.SameCells(t, got.Translated(to.X-w.Bounds().X, to.Y-w.Bounds().Y), want)
			})
		})
	}
}

func TestALongRangeStopsWholeAtTheBudget(t *testing.T) {
	p := kit.Empty(t, "R200,C0,M1,S1..9,B1..9,NM")
	p.Cells.Set(0, 0, patterns.Cell{State: 1})
	w, err := engine.New(cpu.New(), p, engine.Options{MaxMemory: 300 << 10})
	kit.Must(t, err)
	defer w.Close()
	err = w.Step(t.Context(), 20)
	kit.Refuses(t, err, fmt.Sprint("stopped at generation ", w.Generation()), "300 KiB")
	whole := start(t, cpu.New(), p)
	defer whole.Close()
	step(t, whole, w.Generation())
	kit.SameCells(t, cellsOf(t, w), cellsOf(t, whole))
}

func TestOneWorldLoadsOneFamilyAfterAnother(t *testing.T) {
	onBoth(t, func(t *testing.T, device engine.Device) {
		w := start(t, device, patterns.New(rule.Life()))
		defer w.Close()
		for i, name := range []string{"StarWars", "WireWorld", "LifeHistory", "Bosco", "Bosco", "Langtons-Ant"} {
			p := kit.Empty(t, name)
			area := patterns.Rect{X: 3000 * int64(i), Y: -6, Width: 2100, Height: 12}
			kit.Must(t, cpuref.Fill(p, patterns.Soup{Area: area, Density: 0.5}))
			kit.Must(t, w.Load(p))
			step(t, w, 2)
			holds(t, w, kit.After(t, p, 2))
		}
	})
}
