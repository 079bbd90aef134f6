package engine_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func fire(x, y int64) *patterns.Grid {
	cells := new(patterns.Grid)
	cells.Set(x, y, patterns.Cell{State: 2})
	return cells
}

func fullForest(t kit.T, device engine.Device, rule string, options engine.Options) *engine.World {
	p := kit.Empty(t, rule)
	w, err := engine.New(device, p, options)
	kit.Must(t, err)
	kit.Must(t, w.Fill(patterns.Soup{Area: patterns.Extent(p.Rule.World), Density: 1}))
	return w
}

func TestAFireCostsOnlyItsFront(t *testing.T) {
	const rule, side, generations = "Tri/n12=0.6/p20=1:T2048,2048", 2048, 100
	onEveryCPU(t, func(t *testing.T, device engine.Device) {
		w := fullForest(t, device, rule, engine.Options{})
		want := fullForest(t, cpu.New(), rule, engine.Options{NoSleep: true})
		defer w.Close()
		step(t, w, 1)
		step(t, want, 1)
		kit.Equal(t, "awake tiles before the fire", w.Usage().AwakeTiles, 0)
		before := w.Usage().Computed
		kit.Must(t, w.Paste(fire(1000, -1020)))
		kit.Must(t, want.Paste(fire(1000, -1020)))
		agree(t, w, want, generations)
		if share := (w.Usage().Computed - before) / (side * side * generations); share > 0.1 {
			t.Errorf("%.2f of the forest was computed", share)
		}
	})
}

func TestABurntOutWorldStopsCosting(t *testing.T) {
	onEveryCPU(t, func(t *testing.T, device engine.Device) {
		w := fullForest(t, device, "Tri/n12=1/p20=0.5:P300,40", engine.Options{})
		defer w.Close()
		kit.Must(t, w.Paste(fire(0, 0)))
		step(t, w, 1<<50)
		kit.Equal(t, "population", w.Population(), 0)
	})
}

// A cell that waits for a rare chance must stay awake, though nothing near it changes.
func TestARareChanceKeepsACellAwake(t *testing.T) {
	for _, rule := range []string{"Tri/p12=0.01", "Tri/n10=0.002", "Tri/n01=0.001", "Tri/p02=0.00002:T300,9"} {
		t.Run(rule, func(t *testing.T) {
			p := kit.Empty(t, rule)
			for _, x := range []int64{-1, 127} {
				p.Cells.Set(x, 0, patterns.Cell{State: 1})
			}
			want := kit.After(t, p, 300)
			kit.Equal(t, "the reference has changed", want.Cells.Checksum() != p.Cells.Checksum(), true)
			onEveryCPU(t, func(t *testing.T, device engine.Device) {
				w := start(t, device, p)
				defer w.Close()
				step(t, w, 300)
				holds(t, w, want)
			})
		})
	}
}

func TestEditsAndNewChancesWakeARandomWorld(t *testing.T) {
	sleepy := []string{"Tri", "Tri/n12=0.6/p20=1", "Tri/n10=0.1", "Tri/n01=0.05/n21=1", "Tri/n20=0.5/n02=0.02"}
	onBoth(t, func(t *testing.T, device engine.Device) {
		kit.Property(t, 25, func(t *rapid.T) {
			p := kit.DrawPattern(t, kit.Rule(t, rapid.SampledFrom(sleepy).Draw(t, "rule")), false)
			w := start(t, device, p)
			defer w.Close()
			for range 5 {
				n := stepCounts.Draw(t, "generations")
				step(t, w, n)
				p = kit.After(t, p, n)
				holds(t, w, p)
				if rapid.Bool().Draw(t, "edit") {
					soup := kit.DrawSoup(t, p.Rule.World)
					kit.Must(t, w.Fill(soup))
					kit.Must(t, cpuref.Fill(p, soup))
					continue
				}
				world := p.Rule.World
				p.Rule = kit.Rule(t, rapid.SampledFrom(sleepy).Draw(t, "next rule"))
				p.Rule.World = world
				kit.Must(t, w.SetRule(p.Rule, p.Seed))
			}
		})
	})
}
