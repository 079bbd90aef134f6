package bench_test

import (
	"fmt"
	"runtime/debug"
	"testing"
	"time"

	"github.com/lifegl/lifegl/cmd/lifegl/internal/bench"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func medianRatio(first, second func() float64) float64 { return kit.MedianRatio(5, first, second) }

func seconds(work func()) func() float64 {
	return func() float64 {
		began := time.Now()
		work()
		return time.Since(began).Seconds()
	}
}

func openEngine(b *testing.B, name string, options gpu.Options) *sim.Engine {
	e, err := sim.Open(name, options)
	kit.Need(b, "an OpenGL 4.3 context", err)
	b.Cleanup(e.Close)
	b.ReportMetric(0, "ns/op")
	return e
}

// soupRun is the work of a row of lifegl bench: a square soup, in which no cell sleeps.
type soupRun struct {
	rule              string // with its world
	colored           bool
	side, generations int64
}

var (
	yardstick = soupRun{rule: "Life", side: bench.YardstickSide, generations: bench.YardstickGenerations}
	// lifeOnATorus is the work that a share refers to.
	lifeOnATorus = yardstick.on(":T%d")
)

// on puts the soup in a world of its own size.
func (s soupRun) on(suffix string) soupRun {
	s.rule += fmt.Sprintf(suffix, s.side)
	return s
}

// rate returns a function that does the run, and gives its cells a second.
func (s soupRun) rate(b *testing.B, e *sim.Engine) func() float64 {
	start := kit.Empty(b, s.rule)
	start.Colored = s.colored
	cells := &patterns.Soup{Area: patterns.Centered(s.side, s.side), Density: 0.5, RedShare: 0.5, Seed: 1}
	return func() float64 {
		debug.FreeOSMemory() // or two huge worlds would exist at once
		w, err := e.NewWorld(start, cells, engine.Options{NoSleep: true})
		kit.Must(b, err)
		defer w.Close()
		return steppingRate(b, w, s.side, s.generations)
	}
}

// steppingRate counts every cell of a square, whether it is computed or sleeps.
func steppingRate(b *testing.B, w *sim.Simulation, side, generations int64) float64 {
	kit.Must(b, w.Prepare(generations))
	took := seconds(func() { kit.Must(b, w.Step(b.Context(), generations)) })()
	return float64(side*side*generations) / took
}

// shareOfLife is a run's rate, over that of lifeOnATorus on the same engine.
func shareOfLife(b *testing.B, name string, s soupRun) float64 {
	e := openEngine(b, name, gpu.Options{})
	return medianRatio(s.rate(b, e), lifeOnATorus.rate(b, e))
}

// knownQ is Q, which is bgolly's rate on the yardstick, once it has been measured.
var knownQ float64

func q(b *testing.B) float64 {
	if knownQ == 0 {
		kit.NeedProgram(b, bench.Bgolly)
		knownQ = measure(b, soup("life", "plane", bench.YardstickSide, bench.Bgolly))[bench.Bgolly].CellsPerSecond
		fmt.Printf("Q is %.3g cells a second\n", knownQ) // Logf would hide it in a benchmark with parts
	}
	return knownQ
}

// inQ is a run's rate over bgolly's on the yardstick.
func inQ(b *testing.B, name string, s soupRun) float64 {
	kit.NeedProgram(b, bench.Bgolly)
	file := soupFile(b, yardstick.side)
	timeBgolly := func(generations int64) float64 {
		n := fmt.Sprint(generations)
		took, err := bench.TimeBgolly(b.Context(), "-a", "QuickLife", "-m", n, "-i", n, file)
		kit.Must(b, err)
		return took.Seconds()
	}
	theirs := func() float64 {
		stepping := timeBgolly(yardstick.generations) - timeBgolly(0)
		return float64(yardstick.side*yardstick.side*yardstick.generations) / stepping
	}
	return medianRatio(s.rate(b, openEngine(b, name, gpu.Options{})), theirs)
}
