package picture_test

import (
	"fmt"
	"image"
	"log"
	"math"
	"testing"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/engine/picture"
	"github.com/lifegl/lifegl/gpu"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// Draw a glider, white on black, with ten pixels across each cell. png.Encode would save it.
func ExamplePattern() {
	file, err := patterns.Load("glider", patterns.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	options := picture.Options{Zoom: 10, Palette: []patterns.Color{0x000000, 0xffffff}}
	drawn, err := picture.Pattern(file.Pattern, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(drawn.Bounds(), drawn.At(15, 5))
	// Output: (0,0)-(30,30) {255 255 255 255}
}

func TestATablesIconsAreDrawnOnRequest(t *testing.T) {
	ant := kit.Load(t, "langtons-ant")
	for _, icons := range []bool{false, true} {
		drawn, err := picture.Pattern(ant, picture.Options{Zoom: 20, Icons: icons})
		kit.Must(t, err)
		kit.Equal(t, "the corner differs from the middle", drawn.At(0, 0) != drawn.At(10, 10), icons)
	}
}

// shows checks that a picture has a square of so many pixels for each cell of an area.
func shows(t *testing.T, drawn image.Image, p *patterns.Pattern, area patterns.Rect, zoom int) {
	t.Helper()
	kit.Equal(t, "the size", drawn.Bounds(), image.Rect(0, 0, zoom*int(area.Width), zoom*int(area.Height)))
	for y := range drawn.Bounds().Dy() {
		for x := range drawn.Bounds().Dx() {
			cell := p.Cells.At(area.X+int64(x/zoom), area.Y+int64(y/zoom))
			want := palette[cell.State]
			if p.Colored && cell.State != 0 {
				want = cell.Color
			}
			if kit.ColorDistance(drawn.At(x, y), kit.Opaque(uint32(want))) != 0 {
				t.Fatalf("%d,%d is %v, want %s", x, y, drawn.At(x, y), want)
			}
		}
	}
}

var palette = []patterns.Color{0x102030, 0x00ff00, 0xff8000}

func TestAWorldIsDrawnCellForCell(t *testing.T) {
	device, err := gpu.Open(gpu.Options{})
	kit.Need(t, "an OpenGL 4.3 context", err)
	defer device.Close()
	for _, name := range []string{"gosper-gun", "color-gun", "forest"} {
		p := kit.Load(t, name)
		want := kit.After(t, p, 9)
		area := want.Cells.Bounds()
		if p.Rule.World.Finite() {
			area = patterns.Extent(p.Rule.World)
		}
		for _, device := range []engine.Device{cpu.New(), device} {
			w, err := engine.New(device, p, engine.Options{})
			kit.Must(t, err)
			kit.Must(t, w.Step(t.Context(), 9))
			for _, zoom := range []int{0, 3} {
				drawn, err := picture.World(w, picture.Options{Zoom: float64(zoom), Palette: palette})
				kit.Must(t, err)
				shows(t, drawn, want, area, max(zoom, 1))
			}
			w.Close()
		}
	}
}

func TestAPatternIsDrawnAlikeFromCellsAndFromATree(t *testing.T) {
	gun := kit.Load(t, "gosper-gun")
	path := t.TempDir() + "/gun.mc"
	_, err := patterns.Save(path, gun)
	kit.Must(t, err)
	tree, err := patterns.Load(path, patterns.ReadOptions{Trees: true})
	kit.Must(t, err)
	kit.Equal(t, "it is a tree", tree.Tree != nil, true)
	area := patterns.Rect{X: -3, Y: 2, Width: 20, Height: 11}
	for _, p := range []*patterns.Pattern{gun, tree.Pattern} {
		drawn, err := picture.Pattern(p, picture.Options{Area: area, Size: image.Pt(80, 44), Palette: palette})
		kit.Must(t, err)
		shows(t, drawn, gun, area, 4)
	}
}

func TestAnyPatternHasAPictureOfASensibleSize(t *testing.T) {
	for text, want := range map[string]image.Point{"!": {1, 1}, "o999998bo!": {4096, 1}} {
		drawn, err := picture.Pattern(kit.Parse(t, "x = 0, y = 0\n"+text), picture.Options{})
		kit.Must(t, err)
		kit.Equal(t, text, drawn.Bounds().Size(), want)
	}
}

func TestAbsurdOptionsAreRefused(t *testing.T) {
	for words, options := range map[string]picture.Options{
		"not a zoom":       {Zoom: math.NaN()},
		"up to 128":        {Zoom: 1000},
		"at least 1 pixel": {Size: image.Pt(10, -1)},
		"too large":        {Zoom: 100, Area: patterns.Centered(1e6, 1e6)},
	} {
		_, err := picture.Pattern(kit.Load(t, "glider"), options)
		kit.Refuses(t, err, words)
	}
}
