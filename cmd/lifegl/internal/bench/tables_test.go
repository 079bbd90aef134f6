package bench_test

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"github.com/lifegl/lifegl/cmd/lifegl/internal/bench"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

func BenchmarkSmallTables(b *testing.B) {
	for _, engine := range []string{"cpu", "gpu"} {
		for _, name := range []string{"WireWorld", "LifeHistory"} {
			b.Run(engine+"/"+name, func(b *testing.B) {
				run := soupRun{rule: name, side: bench.YardstickSide, generations: 256}
				kit.AtLeast(b, shareOfLife(b, engine, run.on(":T%d")), 0.2, "of-life")
			})
		}
	}
}

// timesBgolly steps a pattern on both, in turns, and leaves out the time that each takes to load it.
func timesBgolly(b *testing.B, name string, p *patterns.Pattern, generations int64, algorithm string) float64 {
	kit.NeedProgram(b, bench.Bgolly)
	path := filepath.Join(b.TempDir(), "start.rle")
	_, err := patterns.Save(path, p)
	kit.Must(b, err)
	bgolly := func(generations int64) float64 {
		n, rules := fmt.Sprint(generations), kit.GollyPattern(b, "../Rules")+"/"
		step := fmt.Sprint(max(generations, 1))
		args := []string{"-a", algorithm, "-s", rules, "-M", "2000", "-m", n, "-i", step, path}
		took, err := bench.TimeBgolly(b.Context(), args...)
		kit.Must(b, err)
		return took.Seconds()
	}
	e, loading := openEngine(b, name, gpu.Options{}), bgolly(0)
	return medianRatio(func() float64 { return bgolly(generations) - loading }, func() float64 {
		w, err := e.NewWorld(p, nil, engine.Options{NoSleep: true})
		kit.Must(b, err)
		defer w.Close()
		kit.Must(b, w.Prepare(generations))
		return seconds(func() { kit.Must(b, w.Step(b.Context(), generations)) })()
	})
}

func soupUnder(b *testing.B, text string, side int64) *patterns.Pattern {
	r, err := rule.Tables{}.Override(rule.Life(), text, false)
	kit.Must(b, err)
	soup := &patterns.Soup{Area: patterns.Centered(side, side), Density: 0.5, Seed: 1}
	w, err := sim.CPUVariants()[0].NewWorld(patterns.New(r), soup, engine.Options{})
	kit.Must(b, err)
	defer w.Close()
	p, err := w.Pattern()
	kit.Must(b, err)
	return p
}

func BenchmarkLargeTables(b *testing.B) {
	for _, name := range []string{"Codd", "Evoloop"} {
		b.Run(name, func(b *testing.B) {
			kit.AtLeast(b, timesBgolly(b, sim.CPU, soupUnder(b, name, 1024), 64, "RuleLoader"), 5, "x-bgolly")
		})
	}
}

const largerThanLife = "Larger than Life"

func BenchmarkLargerThanLife(b *testing.B) {
	for _, row := range []struct {
		rule, engine string
		generations  int64
		target       float64
	}{
		{"R2,C0,M1,S7..10,B7..8,NM", sim.CPU, 64, 6}, {"R2,C0,M1,S7..10,B7..8,NM", sim.GPU, 64, 1.5},
		{"Bosco", sim.CPU, 64, 6}, {"Bosco", sim.GPU, 64, 1.5},
		{"R20,C0,M1,S841..1681,B841..1681,NM", sim.CPU, 64, 6},
		{"R20,C0,M1,S841..1681,B841..1681,NM", sim.GPU, 64, 1.5},
		{"R5,C0,M1,S20..35,B20..28,NN", sim.CPU, 8, 20}, {"R5,C0,M1,S28..48,B28..38,NC", sim.CPU, 8, 20},
	} {
		b.Run(row.engine+"/"+row.rule, func(b *testing.B) {
			p := soupUnder(b, row.rule+":T2048", 2048)
			kit.AtLeast(b, timesBgolly(b, row.engine, p, row.generations, largerThanLife), row.target, "x-bgolly")
		})
	}
}

// A square's counts take wider lanes as its range grows, but no more steps.
func BenchmarkRangeOfASquare(b *testing.B) {
	for _, name := range []string{sim.CPU, sim.GPU} {
		b.Run(name, func(b *testing.B) {
			e := openEngine(b, name, gpu.Options{})
			rateAt := func(reach int) func() float64 {
				half := (2*reach + 1) * (2*reach + 1) / 2
				text := fmt.Sprintf("R%d,C0,M1,S0..%d,B0..%[2]d,NM", reach, half)
				return soupRun{rule: text, side: bench.YardstickSide, generations: 16}.on(":T%d").rate(b, e)
			}
			kit.AtLeast(b, medianRatio(rateAt(500), rateAt(2)), 0.25, "of-range-2")
		})
	}
}

func BenchmarkLargeBugs(b *testing.B) {
	least := math.Inf(1)
	for _, path := range kit.GollyFiles(b, "Larger-than-Life", ".rle", ".gz") {
		if p := kit.Load(b, path); p.Rule.Range() >= 100 {
			b.Run(filepath.Base(path), func(b *testing.B) {
				times := timesBgolly(b, sim.CPU, p, 32, largerThanLife)
				least = min(least, times)
				kit.AtLeast(b, times, 1, "x-bgolly")
			})
		}
	}
	kit.Equal(b, "there were some", math.IsInf(least, 1), false)
}
