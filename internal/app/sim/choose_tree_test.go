package sim

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/device/view"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func TestTheTreeAnswersAsTheReferenceDoes(t *testing.T) {
	kit.Property(t, 60, func(t *rapid.T) {
		p := kit.DrawOnThePlane(t)
		got := startOn(t, Hash, p, engine.Options{})
		moving := startOn(t, Auto, p, engine.Options{})
		want := startOn(t, Ref, p, engine.Options{})
		defer got.Close()
		defer func() { moving.Close() }()
		for range 5 {
			action := drawAction(t, p.Rule.World)
			other := kit.DrawOnThePlane(t).Rule
			if other.States() == p.Rule.States() && rapid.IntRange(0, 3).Draw(t, "new rule") == 0 {
				action = func(w *Simulation) error { return w.SetRule(other, 1) }
			}
			if rapid.Bool().Draw(t, "move") {
				movedToTiles := moving.location == onTree && moving.moveToTiles("")
				kit.Equal(t, "it moves", movedToTiles || moving.moveToTree(1), true)
			}
			works := action(want) == nil
			for _, w := range []*Simulation{got, moving} {
				kit.Equal(t, "it works", action(w) == nil, works)
				sameWorld(t, w, want)
				kit.Equal(t, "counts", fmt.Sprint(w.Count()), fmt.Sprint(want.Count()))
				kit.Equal(t, "those of each state", fmt.Sprint(w.StateCounts()), fmt.Sprint(want.StateCounts()))
			}
		}
	})
}

func TestTheTreeDrawsAsTheTilesDo(t *testing.T) {
	for _, text := range []string{"Life", "345/2/9"} {
		var worlds [2]*Simulation
		for i, name := range []string{Hash, CPU} {
			worlds[i] = startOn(t, name, kit.Empty(t, text), engine.Options{})
			defer worlds[i].Close()
			area := patterns.Rect{X: -700, Y: -90, Width: 1000, Height: 400}
			kit.Must(t, worlds[i].Fill(patterns.Soup{Area: area, Density: 0.3}))
			kit.Must(t, worlds[i].Step(t.Context(), 20))
		}
		for zoom := 5.0; zoom > 1e-4; zoom /= 2 {
			camera := view.Camera{Size: image.Pt(97, 61), Zoom: zoom, Center: patterns.Point{X: 11, Y: -23}}
			got, errGot := worlds[0].Picture(camera, view.DefaultStyle)
			want, errWant := worlds[1].Picture(camera, view.DefaultStyle)
			kit.Must(t, errors.Join(errGot, errWant))
			// Tiles round the mean colour of their dying cells one by one.
			rounded := text != "Life" && zoom < 1.0/256
			alike := func(a, b uint8) bool { return a == b || (rounded && max(a, b)-min(a, b) == 1) }
			if !slices.EqualFunc(got.Pix, want.Pix, alike) {
				t.Errorf("under %s the pictures differ at zoom %v", text, zoom)
			}
		}
	}
}

func openAuto(t *testing.T) *heard {
	e, err := OpenWith(Auto, gpu.Options{}, func() (*gpu.Device, error) { return nil, errors.New("no GPU") })
	kit.Must(t, err)
	h := &heard{Engine: e}
	e.Moved = func(message string) { h.said += message + "\n" }
	return h
}

func TestAutoTakesALongRunToTheTree(t *testing.T) {
	e := openAuto(t)
	w := e.Engine.start(t, kit.Load(t, "gosper-gun"), 0)
	kit.Must(t, w.Step(t.Context(), 3e12))
	kit.Equal(t, "engine", w.EngineName(), Hash)
	kit.Equal(t, "population", w.Population(), 500_000_000_036)
	kit.Equal(t, "it has a checksum", w.HasChecksum(), false)
	e.says(t, "moved to the hash engine", true)
}

// pretend reports a slice that took as long as given, so that no real timing decides.
func (w *Simulation) pretend(stepped, left int64, took time.Duration) {
	w.treeChoice.goal = w.Generation() + left
	w.judgeTree(slice{stepped: stepped, interval: left, left: left, took: took, allowed: Slice})
	w.considerTree(left, left, Slice)
}

func TestWhatAutoTriesOnTheTree(t *testing.T) {
	for name, c := range map[string]struct {
		rule       string
		side, left int64
		want       string
	}{
		"a long run":               {"Life", 20, 1e9, Hash},
		"a run of a tenth second":  {"Life", 20, 1e4, Hash},
		"a brief run":              {"Life", 20, 1000, CPU},
		"a soup for a tenth":       {"Life", 512, 1e4, CPU},
		"a soup for long":          {"Life", 512, 1e7, Hash},
		"a large soup for a while": {"Life", 4096, 1e5, CPU},
		"a torus":                  {"Life:T64", 20, 1e9, CPU},
		"a random rule":            {"Tri/n01=0.1", 20, 1e9, CPU},
		"a Generations run":        {"345/2/4", 20, 1e9, Hash},
	} {
		w := openAuto(t).Engine.start(t, kit.Empty(t, c.rule), c.side)
		w.pretend(1000, c.left, 10*time.Millisecond)
		kit.Equal(t, name, w.EngineName(), c.want)
	}
}

func TestAFailedTrialReturnsQuietlyAndWaits(t *testing.T) {
	e, p := openAuto(t), kit.Empty(t, "Life")
	w := e.Engine.start(t, p, 20)
	w.pretend(1000, 1e8, 10*time.Millisecond)
	kit.Equal(t, "at first", w.EngineName(), Hash)
	w.pretend(0, 1e8, 20*time.Millisecond)
	kit.Equal(t, "while the credit lasts", w.EngineName(), Hash)
	w.pretend(1, 1e8, 10*time.Second)
	kit.Equal(t, "when it is used up", w.EngineName(), CPU)
	e.says(t, "moved", false)
	w.pretend(1000, 1e8, 10*time.Millisecond)
	kit.Equal(t, "soon after", w.EngineName(), CPU)
	w.pretend(1e7, 1e8, 100*time.Second)
	kit.Equal(t, "while the loss is not made good", w.EngineName(), CPU)

	w.pretend(4e7, 1e8, 400*time.Second)
	kit.Equal(t, "when the loss is earned again", w.EngineName(), Hash)
	w.pretend(math.MaxInt32, 1e8, time.Second)
	e.says(t, "moved to the hash engine", true)
	w.pretend(1, 1e8, 100*time.Second)
	e.says(t, "moved to the cpu engine", true)
	equalsCPU(t, w, p, 20)
}

func TestWhatKeepsAWorldOnTheTreeInAWindow(t *testing.T) {
	w := openAuto(t).Engine.start(t, kit.Load(t, "gosper-gun"), 0)
	lagBadly := func() string {
		w.pretend(1, 1e6, time.Minute)
		return w.EngineName()
	}
	w.SetKeepingUp(true)
	w.pretend(1000, 1e6, 10*time.Millisecond)
	kit.Equal(t, "keeping up on tiles", w.EngineName(), CPU)
	w.SetKeepingUp(false)
	w.pretend(1000, 1e6, 10*time.Millisecond)
	w.SetKeepingUp(true)
	kit.Equal(t, "keeping up on the tree", lagBadly(), Hash)
	w.SetKeepingUp(false)
	w.KeepSnapshotsUnder(1000)
	kit.Equal(t, "where tiles would be too big for snapshots", lagBadly(), Hash)
	w.KeepSnapshotsUnder(32 << 20)
	kit.Equal(t, "where they would not", lagBadly(), CPU)
	w.pretend(1000, 1e6, 10*time.Millisecond)
	kit.Equal(t, "at the same speed", w.EngineName(), CPU)
	w.WantFaster()
	w.pretend(1000, 1e6, 10*time.Millisecond)
	kit.Equal(t, "at a higher speed", w.EngineName(), Hash)
}

// A spacefiller is as dense as a soup by the time that its run looks long.
func TestAutoTakesASpacefillerAndAnAgarToTheTree(t *testing.T) {
	w := openAuto(t).Engine.start(t, kit.Load(t, kit.GollyPattern(t, "Life/Breeders/spacefiller.rle")), 0)
	w.considerTree(65536, 65536, Slice)
	_, err := w.Universe.StepFor(1000, time.Hour)
	kit.Must(t, err)
	w.pretend(1000, 64536, 10*time.Millisecond)
	kit.Equal(t, "the spacefiller's engine", w.EngineName(), Hash)

	stripes := kit.Empty(t, "Life")
	for i := range int64(16 * 512) {
		stripes.Cells.AddWord(i%16*64, i/16*2, patterns.Word{math.MaxUint64})
	}
	w = openAuto(t).Engine.start(t, stripes, 0)
	w.pretend(1000, 1e5, 10*time.Millisecond)
	kit.Equal(t, "the agar's engine", w.EngineName(), Hash)
}

func TestALargeRegularGridStartsOnTheTreeAndAnIrregularOneOnTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for want, scatter := range map[string]int64{Hash: 1, CPU: 256} {
		p := kit.Empty(t, "Life")
		for i := range int64(200_000) {
			p.Cells.Set(i%1000*256+random.Int64N(scatter), random.Int64N(scatter), patterns.Cell{State: 1})
		}
		w := openAuto(t).Engine.start(t, p, 0)
		kit.Equal(t, "engine", w.EngineName(), want)
		kit.Equal(t, "checksum", w.Checksum(), p.Cells.Checksum())
		kit.Must(t, w.Step(t.Context(), 1))
	}
}

func TestAWorldThatOutgrowsItsTilesGoesOnAsATree(t *testing.T) {
	e, p := openAuto(t), kit.Load(t, "gosper-gun")
	w, err := e.NewWorld(p, nil, engine.Options{MaxMemory: 256 << 10})
	kit.Must(t, err)
	defer func() { w.Close() }()
	w.treeChoice.retryAt = math.Inf(1)
	kit.Must(t, w.Step(t.Context(), 30_000))
	e.says(t, "it needs less memory", true)
	equalsCPU(t, w, p, 0)
}

func TestATreeStartsWhereItSuits(t *testing.T) {
	for file, want := range map[string]string{"metapixel-galaxy.mc.gz": Hash, "jagged.mc": CPU} {
		loaded, err := patterns.Load(kit.GollyPattern(t, "HashLife/"+file), patterns.ReadOptions{Trees: true})
		kit.Must(t, err)
		w := openAuto(t).Engine.start(t, loaded.Pattern, 0)
		kit.Equal(t, file, strings.Contains(w.Announcement(), "the "+want+" engine"), true)
		kit.Must(t, w.Load(kit.Empty(t, "Life:T8")))
		kit.Equal(t, "the engine of a torus", w.EngineName(), CPU)
	}
}
