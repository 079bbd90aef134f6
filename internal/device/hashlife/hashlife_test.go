package hashlife

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/internal/device/machine"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

func start(t kit.T, p *patterns.Pattern, budget int64) *Universe {
	w, err := New(p.Stream(), budget)
	kit.Must(t, err)
	return w
}

// step gives no time at all, so that every jump is stopped and taken up again as often as can be.
func step(w *Universe, n int64) (err error) {
	for goal := w.Generation() + n; w.Generation() < goal && err == nil; {
		_, err = w.StepFor(goal-w.Generation(), 0)
	}
	return err
}

func mustStep(t kit.T, w *Universe, n int64) {
	t.Helper()
	kit.Must(t, step(w, n))
}

func holds(t kit.T, w *Universe, want *patterns.Pattern) {
	t.Helper()
	kit.SameCells(t, w.Cells(w.Bounds()), want.Cells)
	kit.Equal(t, "generation", w.Generation(), want.Generation)
	kit.Equal(t, "bounds", w.Bounds(), want.Cells.Bounds())
	kit.Equal(t, "population", w.Summary().Population.Capped(), want.Cells.Population())
	kit.Equal(t, "checksum", w.Checksum(), want.Cells.Checksum())
}

func TestEveryRuleEqualsTheReference(t *testing.T) {
	kit.Property(t, 150, func(t *rapid.T) {
		p := kit.DrawOnThePlane(t)
		w := start(t, p, 0)
		defer w.Close()
		if rapid.Bool().Draw(t, "interpreted") {
			w.shared.jumper.kernel = newKernel(p.Rule, w.shared.store.Planes(), machine.Portable)
		}
		for range 2 {
			n := rapid.SampledFrom([]int64{1, 2, 15, 16, 17, 33, 47}).Draw(t, "generations")
			mustStep(t, w, n)
			p = kit.After(t, p, n)
			holds(t, w, p)
		}
	})
}

func TestHistoryAndTablesEqualTheReference(t *testing.T) {
	kit.Property(t, 60, func(t *rapid.T) {
		p := patterns.New(kit.DrawHistoryOrTable(t))
		kit.Must(t, cpuref.Fill(p, kit.DrawSoup(t, p.Rule.World)))
		if p.Rule.Family() == rule.History {
			kit.Mark(p)
		}
		w := start(t, p, 0)
		defer w.Close()
		for range 2 {
			n := rapid.SampledFrom([]int64{1, 2, 15, 16, 17, 33}).Draw(t, "generations")
			mustStep(t, w, n)
			p = kit.After(t, p, n)
			holds(t, w, p)
		}
	})
}

func soup(t *testing.T, text string, side int64) *patterns.Pattern {
	p := kit.Empty(t, text)
	kit.Must(t, cpuref.Fill(p, patterns.Soup{Area: patterns.Centered(side, side), Density: 0.4, Seed: 3}))
	return p
}

// onTiles stands in for the reference where that would take minutes.
func onTiles(t *testing.T, p *patterns.Pattern, n int64) *patterns.Pattern {
	w, err := engine.New(cpu.New(), p, engine.Options{})
	kit.Must(t, err)
	defer w.Close()
	kit.Must(t, w.Step(t.Context(), n))
	p, err = w.Pattern()
	kit.Must(t, err)
	return p
}

func TestCollectingInMidJumpChangesNoCell(t *testing.T) {
	runs := map[string]int64{"Life": 5001, "345/2/4": 301, "B0123478/S01234678": 2001, "B026/S1": 401}
	for text, generations := range runs {
		t.Run(text, func(t *testing.T) {
			const budget = 512 << 10
			p := soup(t, text, 200)
			w := start(t, p, budget)
			defer w.Close()
			first, _ := w.Snapshot()
			defer first.Close()
			inMidJump := 0
			for left := generations; left > 0; {
				before, unfinished := w.shared.collections, w.shared.jumper.top > 0
				stepped, err := w.StepFor(left, 0)
				kit.Must(t, err)
				left -= stepped
				if unfinished && w.shared.collections > before {
					inMidJump++
					w.Bounds() // which must work while nodes are being copied
				}
				if w.shared.store.Bytes()-w.shared.pinned > budget {
					t.Fatalf("%d bytes are beyond the budget", w.shared.store.Bytes())
				}
			}
			if inMidJump == 0 {
				t.Error("no collection fell within a jump")
			}
			holds(t, w, onTiles(t, p, generations))
			holds(t, first, p)
		})
	}
}

func TestEditsInTheMiddleOfACollection(t *testing.T) {
	p := soup(t, "Life", 1200)
	w := start(t, p, 2<<20)
	defer w.Close()
	for edits := 0; edits < 6; {
		_, err := w.StepFor(math.MaxInt32, 0)
		kit.Must(t, err)
		if c := w.shared.collection; c != nil && c.switched == (edits%2 == 0) {
			p = onTiles(t, p, w.Generation()-p.Generation)
			edits++
			holds(t, w, p)
			kit.Must(t, w.Shift(3, -70))
			p.Cells = p.Cells.Translated(3, -70)
		}
		if w.Generation() > 100_000 {
			t.Fatal("no collection was ever left unfinished")
		}
	}
	mustStep(t, w, 50)
	holds(t, w, onTiles(t, p, 50))
}

func TestAPatternThatOutgrowsTheBudgetStopsWhole(t *testing.T) {
	p := soup(t, "B2/S", 30)
	w := start(t, p, 128<<10)
	defer w.Close()
	err := step(w, 1e6)
	kit.Refuses(t, err, "stopped at generation", "128 KiB")
	kit.Equal(t, "more memory would help", errors.Is(err, remedy.MoreMemory), true)
	holds(t, w, onTiles(t, p, w.Generation()))
	before := w.Checksum()
	kit.Refuses(t, w.Paste(soup(t, "Life", 1200).Stream()), "128 KiB")
	kit.Equal(t, "the checksum after a refused paste", w.Checksum(), before)
}

// Aligning this tree would make a node of each pair that lie one above the other.
func TestATangledTreeIsSteppedAndEditedWhereItLies(t *testing.T) {
	random, text := rand.New(rand.NewPCG(1, 2)), "[M2]\n"
	const kinds = 250
	for i := range kinds {
		text += strings.NewReplacer("0", ".", "1", "*").Replace(fmt.Sprintf("111$$$$$$$%08b$\n", i+1))
	}
	for level := 4; level <= 20; level++ {
		for range kinds {
			child := func() int { return (level-4)*kinds + 1 + random.IntN(kinds) }
			text += fmt.Sprintln(level, child(), child(), child(), child())
		}
	}
	file, err := patterns.Read(strings.NewReader(text), "tangle", patterns.ReadOptions{Trees: true})
	kit.Must(t, err)
	w, area := start(t, file.Pattern, 0), patterns.Rect{X: -70, Y: -45, Width: 150, Height: 130}
	defer w.Close()
	w.align()
	kit.Equal(t, "its middle is in row 1", w.tree == w.tree.At(1), true)
	p := patterns.New(rule.Life())
	p.Cells = file.Tree.Cells(area)
	p.Cells.Set(500, 63, patterns.Cell{State: 1})
	for _, outside := range []patterns.Rect{
		{X: -1 << 30, Y: -1 << 30, Width: 1 << 31, Height: 1<<30 - 45},
		{X: -1 << 30, Y: 85, Width: 1 << 31, Height: 1 << 30},
		{X: -1 << 30, Y: -45, Width: 1<<30 - 70, Height: 130}, {X: 80, Y: -45, Width: 1 << 30, Height: 130},
	} {
		kit.Must(t, w.Erase(outside))
	}
	kit.Must(t, w.Paste(p.Stream()))
	holds(t, w, p)
	mustStep(t, w, 37)
	holds(t, w, kit.After(t, p, 37))
}

func TestAGliderStopsAtTheLastCoordinate(t *testing.T) {
	w := start(t, kit.Load(t, "glider"), 0)
	defer w.Close()
	err := step(w, math.MaxInt64)
	kit.Refuses(t, err, "±2^60")
	last := &patterns.Pattern{Rule: rule.Life(), Cells: w.Cells(w.Bounds())}
	kit.Must(t, last.Validate())
	kit.Equal(t, "population", last.Cells.Population(), 5)
	kit.Refuses(t, kit.After(t, last, 1).Validate(), "2^60")
}

func TestAnOscillatorReachesTheLastGeneration(t *testing.T) {
	p := kit.Load(t, "pulsar")
	w := start(t, p, 0)
	defer w.Close()
	mustStep(t, w, math.MaxInt64)
	p = kit.After(t, p, math.MaxInt64%3)
	p.Generation = math.MaxInt64
	holds(t, w, p)
}

func TestSnapshotsShareNodesAndOutliveTheWorld(t *testing.T) {
	p := soup(t, "Life", 200)
	w := start(t, p, 0)
	first, whole := w.Snapshot()
	again, nothing := w.Snapshot()
	again.Close()
	kit.Equal(t, "the cost of the same tree again", [2]bool{whole > 0, nothing == 0}, [2]bool{true, true})
	mustStep(t, w, 1000)
	busy := w.shared.store.Bytes()
	w.Close()
	if first.shared.store.Bytes() > busy/4 {
		t.Errorf("%d of %d bytes are kept for one snapshot", first.shared.store.Bytes(), busy)
	}
	back := first.Clone()
	defer back.Close()
	first.Close()
	mustStep(t, back, 70)
	holds(t, back, onTiles(t, p, 70))
}

func TestANewRuleForgetsWhatTheOldOneGave(t *testing.T) {
	p := soup(t, "Life", 64)
	w := start(t, p, 0)
	defer w.Close()
	twin, _ := w.Snapshot()
	defer twin.Close()
	mustStep(t, w, 64)
	p.Rule = kit.Empty(t, "B36/S23").Rule
	kit.Must(t, twin.SetRule(p.Rule, 0))
	mustStep(t, twin, 64)
	holds(t, twin, kit.After(t, p, 64))
}
