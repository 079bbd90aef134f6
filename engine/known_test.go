package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/gpu"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

func TestPublishedValues(t *testing.T) {
	for _, c := range []struct {
		name                   string
		generation, population int64
	}{
		{"r-pentomino", 1103, 116}, {"acorn", 5206, 633}, {"diehard", 129, 2}, {"diehard", 130, 0},
		{"gosper-gun", 300, 36 + 10*5},
	} {
		want := kit.After(t, kit.Load(t, c.name), c.generation)
		kit.Equal(t, c.name+" under cpuref", want.Cells.Population(), c.population)
		t.Run(c.name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, device engine.Device) {
				w := start(t, device, kit.Load(t, c.name))
				defer w.Close()
				step(t, w, c.generation)
				holds(t, w, want)
			})
		})
	}
}

// Each case is a kind of fault that other simulators have shipped.
func TestKnownFaults(t *testing.T) {
	cases := []struct {
		name, pattern string
		populations   []int64 // from generation 1 on
		last          string  // the cells then, if given
	}{
		{
			"nothing breeds beyond a wall", "x = 100, y = 70, rule = B3/S23:P100,70\n30$o$o$o!",
			[]int64{2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "",
		},
		{"a blinker across an odd seam", "x = 10, y = 7, rule = B3/S23:T10,7\n2o7bo!", []int64{3, 3}, "2o7bo!"},
		{"the border is alive", "x = 8, y = 8, rule = B3/S23:P8,8\n2o$o!", []int64{4}, "2o$2o!"},
		{"B0 runs literally", "x = 0, y = 0, rule = B0/S:T8,8\n!", []int64{64, 0, 64}, ""},
		{"an empty survival set", "x = 2, y = 1, rule = B2/S\n2o!", []int64{4}, "2o2$2o!"},
		{"an empty survival set without letters", "x = 2, y = 1, rule = /2\n2o!", []int64{4}, "2o2$2o!"},
		{"a long run", "5000o!", []int64{14994}, ""},
	}
	onAll(t, func(t *testing.T, device engine.Device) {
		for _, c := range cases {
			p := kit.Parse(t, c.pattern)
			single, batched := start(t, device, p), start(t, device, p)
			for i, population := range c.populations {
				step(t, single, 1)
				kit.Equal(t, fmt.Sprintf("%s, generation %d", c.name, i+1), single.Population(), population)
			}
			step(t, batched, single.Generation())
			holds(t, batched, kit.After(t, p, single.Generation()))
			if c.last != "" {
				kit.SameCells(t, kit.AtOrigin(cellsOf(t, batched)), kit.Parse(t, c.last).Cells)
			}
			single.Close()
			batched.Close()
		}
	})
}

func TestNoStaleStorageShows(t *testing.T) {
	onBoth(t, func(t *testing.T, device engine.Device) {
		empty := kit.Empty(t, "Life:T700,700")
		w := start(t, device, empty)
		kit.Must(t, w.Fill(patterns.Soup{Area: patterns.Centered(700, 700), Density: 0.5}))
		step(t, w, 9)
		w.Close()

		w, err := engine.New(device, empty, engine.Options{NoSleep: true})
		kit.Must(t, err)
		defer w.Close()
		step(t, w, 9)
		holds(t, w, kit.After(t, empty, 9))
	})
}

// Golly's collection has no hexagonal or von Neumann pattern. The tests of cpuref draw some.
func TestAgreesWithBgolly(t *testing.T) {
	const generations = 101
	shaders := openGPU(t, gpu.Options{})
	fewest := map[string]int{
		"Life": 150, "Life-Like": 12, "Non-Totalistic": 14, "Generations": 17, "Other-Rules": 5, "Loops": 5,
	}
	for folder, least := range fewest {
		compared := 0
		for _, path := range kit.GollyFiles(t, folder, ".rle", ".rle.gz", ".mcl", ".lif") {
			file, err := patterns.Load(path, patterns.ReadOptions{})
			if errors.Is(err, errors.ErrUnsupported) {
				continue
			}
			kit.Must(t, err)
			// QuickLife emulates B0 on a finite world too, and takes history marks for cells.
			if file.Rule.FillsEmptySpace() || len(file.Warnings) > 0 {
				t.Log("passed over ", filepath.Base(path))
				continue
			}
			t.Log(filepath.Base(path))
			want, devices := afterBgolly(t, path, file.Pattern, generations), []engine.Device{cpu.New()}
			if file.Rule.Body() == "B3/S23" || compared%8 == 0 { // each other rule is a shader to compile
				devices = append(devices, shaders)
			}
			for _, device := range devices {
				w := start(t, device, file.Pattern)
				step(t, w, generations)
				kit.SameCells(t, kit.AtOrigin(cellsOf(t, w)), want)
				w.Close()
			}
			if file.Cells.Population()+want.Population() < 4000 {
				kit.SameCells(t, kit.AtOrigin(kit.After(t, file.Pattern, generations).Cells), want)
			}
			compared++
		}
		t.Logf("compared %d files in %s", compared, folder)
		if compared < least {
			t.Errorf("compared only %d files in %s", compared, folder)
		}
	}
}

// afterBgolly returns what Golly makes of a file, at the origin, since it writes no position.
func afterBgolly(t *testing.T, path string, p *patterns.Pattern, generations int64) *patterns.Grid {
	text, err := os.ReadFile(path)
	kit.Must(t, err)
	if plain := bytes.Replace(text, []byte("= LifeHistory"), []byte("= B3/S23"), 1); len(plain) != len(text) {
		path = filepath.Join(t.TempDir(), "plain.rle")
		kit.Must(t, os.WriteFile(path, plain, 0o600))
	}
	algorithms := map[rule.Family]string{
		rule.LifeLike: "QuickLife", rule.Generations: "Generations", rule.Table: "RuleLoader",
	}
	tables := kit.GollyPattern(t, "../Rules") + "/"
	written := kit.Bgolly(t, path, "-a", algorithms[p.Rule.Family()], "-s", tables,
		"-m", fmt.Sprint(p.Generation+generations))
	result, err := patterns.Load(written, patterns.ReadOptions{Rule: p.Rule.Body()})
	kit.Must(t, err)
	return kit.AtOrigin(result.Cells)
}
