package verify

import (
	"strings"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// testCase is a soup under a rule. The soup fills the world's finite sides, and on an unbounded side it
// lies across the border between two tiles.
type testCase struct {
	name, rule  string
	pattern     string // a built-in one in place of the soup, where a case needs cells that repeat
	generations int64
	colored     bool
	palette     bool // whether the soup has one
	marked      bool // whether it has History's marks and walls
	far         bool // across multiples of 2^32, in space and in time
	allShapes   bool // whether every GPU shape runs it, and not only the device's own
	use         use
	members     int // the worlds of an ensemble, or 0 for one world alone
}

// use is what a case does with its world, beside stepping it and comparing the cells.
type use int

const (
	stepping use = iota
	counting     // each generation, as it steps
	shifting     // by shiftX and shiftY, before it steps
	drawing      // at each of the zooms
	loading      // with enough cells to fill a card, which are too many for the reference
)

const shiftX, shiftY = -137, 21

const (
	growing  = "Tri/n01=0.08/n02=0.05/n12=0.3/p10=0.02/p20=0.3/n21=0.2/n10=0.01"
	burning  = "Tri/n12=0.01/p20=0.05" // so slowly that the last fires often do not change
	lopsided = "MAPfT/rPJJQt5dKm1KLaWNjIaRhtV71W3vq/YCamp6SW3mmNC+g/biylNl/xhA9kgibJfpeA59SqOipX2TWWJwfeA"
	filling  = "Tri/p01=0.05/p02=0.6/n01=0.2/n12=0.3/p12=0.001/p20=0.4/n20=0.1"
)

var cases = []testCase{
	{name: "life-plane", rule: "Life", generations: 49, allShapes: true},
	{name: "life-far", rule: "Life", generations: 33, far: true, allShapes: true},
	{name: "life-torus-1", rule: "Life:T1,1", generations: 3},
	{name: "life-torus-3x2", rule: "Life:T3,2", generations: 5},
	{name: "life-torus-33", rule: "Life:T33,31", generations: 35},
	{name: "life-torus-129", rule: "Life:T129,127", generations: 35},
	{name: "life-torus-256", rule: "Life:T256,256", generations: 17, allShapes: true},
	{name: "life-torus-257", rule: "Life:T257,255", generations: 17},
	{name: "life-tube", rule: "Life:T0,17", generations: 35},
	{name: "life-box-2x3", rule: "Life:P2,3", generations: 17, allShapes: true},
	{name: "life-box-127", rule: "Life:P127,129", generations: 35, allShapes: true},
	{name: "life-box-256", rule: "Life:P256,32", generations: 35},
	{name: "life-box-513", rule: "Life:P513,257", generations: 17, allShapes: true},
	{name: "life-shifted", rule: "Life:T300-70,33", generations: 35},
	{name: "life-shifted-sideways", rule: "Life:T17,257+5", generations: 35},
	{name: "life-klein-256", rule: "Life:K256*,64", generations: 35, allShapes: true},
	{name: "life-klein-shifted", rule: "Life:K33,300*+1", generations: 35},
	{name: "life-cross", rule: "Life:C257,129", generations: 35},
	{name: "life-cross-3x2", rule: "Life:C3,2", generations: 5},
	{name: "life-sphere", rule: "Life:S257", generations: 17},
	{name: "life-long", rule: "Life", generations: 300},
	{name: "daynight-torus", rule: "DayAndNight:T300,65", generations: 16},
	{name: "b0-box", rule: "B0123478/S01234678:P65,300", generations: 16},
	{name: "b0-plane", rule: "B026/S1", generations: 19, far: true},
	{name: "hensel-torus", rule: "B3/S2-i34q:T257,65", generations: 16},
	{name: "map-plane", rule: lopsided, generations: 17},
	{name: "map-box", rule: lopsided + ":P129,33", generations: 16},
	{name: "hexagonal-plane", rule: "B2/S34H", generations: 16},
	{name: "von-neumann-torus", rule: "B13/S012V:T33,300", generations: 16},
	{name: "generations-plane", rule: "345/2/4", generations: 16},
	{name: "generations-box", rule: "2-i3/2a3/21:P257,33", generations: 32},
	{name: "generations-klein", rule: "2/2/5H:K257*,33", generations: 12},
	{name: "generations-256", rule: "23/2/256V:S65", generations: 16},
	{name: "hensel-cross", rule: "B3/S2-i34q:C65,257", generations: 16},
	{name: "map-sphere", rule: lopsided + ":S65", generations: 6},
	{name: "wolfram-plane", rule: "W110", generations: 17},
	{name: "hexagonal-letters", rule: "B2o/S2m34H:T257,33", generations: 16},
	{name: "history-plane", rule: "LifeHistory", generations: 17, marked: true},
	{name: "history-box", rule: "B2/S34HHistory:P257,33", generations: 16, marked: true},
	{name: "wireworld-plane", rule: "WireWorld", generations: 16},
	{name: "table-plane", rule: "JvN29", generations: 11},
	{name: "table-klein", rule: "Langtons-Ant:K257*,33", generations: 6},
	{name: "larger-plane", rule: "Bosco", generations: 2},
	{name: "larger-torus", rule: "R3,C5,S6-12,15,B7-11,NC:T257,33", generations: 3},
	{name: "larger-box", rule: "R8,C0,M0,S40..70,B45..60,NN:P65,40", generations: 2},
	{name: "color-hexagonal", rule: "B24/S34H", generations: 10, colored: true},
	{name: "color-plane", rule: "Life", generations: 20, colored: true},
	{name: "color-far", rule: "Life", generations: 10, colored: true, far: true},
	{name: "color-palette", rule: "Life", generations: 2, colored: true, palette: true, far: true},
	{name: "color-torus-2x3", rule: "B1234/S2:T2,3", generations: 4, colored: true},
	{name: "color-torus-257", rule: "Life:T257,33", generations: 20, colored: true},
	{name: "color-box", rule: "Life:P129,257", generations: 12, colored: true},
	{name: "color-sphere", rule: "Life:S129", generations: 12, colored: true},
	{name: "color-klein", rule: "Life:K257*,33", generations: 12, colored: true},
	{name: "color-crowded", rule: "B234/S1:T300,70", generations: 18, colored: true},
	{name: "color-crowded-von-neumann", rule: "B13/S012V:P256,33", generations: 18, colored: true},
	{name: "color-settling", rule: "Life:T40,300", generations: 200, colored: true},
	{name: "three-plane", rule: growing, generations: 20},
	{name: "three-far", rule: growing, generations: 12, far: true},
	{name: "three-torus-1", rule: filling + ":T1,1", generations: 9},
	{name: "three-torus-257", rule: filling + ":T257,31", generations: 20},
	{name: "three-cross", rule: filling + ":C257,31", generations: 12},
	{name: "three-shifted", rule: filling + ":T65+7,31", generations: 12},
	{name: "three-box", rule: filling + ":P127,257", generations: 12},
	{name: "three-four-neighbours", rule: filling + "/V:T257,31", generations: 12},
	{name: "three-six-neighbours", rule: growing + "/H", generations: 12},
	{name: "three-wind", rule: filling + "/n02=0.1/wx=1.5/wy=-0.4:P257,31", generations: 12},
	{name: "three-wind-hexagonal", rule: growing + "/wx=-0.7/wy=3/H", generations: 12},
	{name: "three-sleeping", rule: burning, generations: 150},
	{name: "count-life", rule: "Life:T300,33", generations: 9, use: counting},
	{name: "count-b0", rule: "B017/S01", pattern: "glider", generations: 41, use: counting},
	{name: "count-three", rule: filling + ":P65,257", generations: 6, use: counting},
	{name: "shift-life", rule: "Life", generations: 16, use: shifting},
	{name: "shift-color", rule: "Life:T257,33", generations: 2, colored: true, use: shifting},
	{name: "draw-life", rule: "Life", generations: 16, use: drawing},
	{name: "draw-color", rule: "Life", generations: 2, colored: true, use: drawing},
	{name: "draw-three", rule: growing, generations: 2, use: drawing},
	{name: "draw-generations", rule: "2-i3/2a3/21", generations: 16, use: drawing},
	{name: "draw-table", rule: "JvN29", generations: 1, use: drawing},
	{name: "load-life", rule: "Life:T12288,12288", generations: 48, use: loading},
	{name: "load-color", rule: "Life:T4096,4096", generations: 8, colored: true, use: loading},
	{name: "load-three", rule: filling + ":T8192,8192", generations: 4, use: loading},
	{name: "ensemble-life", rule: "Life:T128,128", generations: 12, members: 6},
	{name: "ensemble-dying", rule: "Life:P7,5", generations: 40, members: 200},
	{name: "ensemble-generations", rule: "2-i3/2a3/5:K65*,33", generations: 12, members: 6},
	{name: "ensemble-large", rule: "B2/S34H:T1000,130", generations: 3, members: 2},
	{name: "ensemble-three", rule: filling + ":T45,31", generations: 12, members: 20},
	{name: "ensemble-wind", rule: growing + "/wx=0.6/wy=2/V:P45,31", generations: 12, members: 20},
}

// shapes are the strip kernel's forced shapes, to try beside the named kernels. The generations that are
// left over after whole passes also try each width at depth 1.
var shapes = []gpu.Options{
	{Depth: 2, Width: 128, Rows: 1}, {Depth: 4, Width: 128, Rows: 16},
	{Depth: 8, Width: 128, Rows: 64}, {Depth: 16, Width: 128, Rows: 256},
	{Depth: 2, Width: 256, Rows: 7}, {Depth: 4, Width: 256, Rows: 32},
	{Depth: 8, Width: 256, Rows: 256}, {Depth: 16, Width: 256, Rows: 128},
}

func (c testCase) method() tile.Method {
	r, _ := rule.Parse(c.rule) // newTrial reports a mistake
	return tile.MethodOf(r, c.colored)
}

func (c testCase) suitsHash() bool {
	isRunnable := c.method() == tile.Logical || c.method() == tile.Tabular
	return isRunnable && !strings.Contains(c.rule, ":") && c.use != drawing
}

// suitsCPU leaves out the cases in which the CPU engine gives the answer.
func (c testCase) suitsCPU() bool { return c.use != drawing && c.use != loading }

// suitsKernel reports whether the case is run with a kernel. Ensembles, pictures and some methods do not
// depend on the kernel, so they are run with only one.
func (c testCase) suitsKernel(k kernels.Kernel) bool {
	if c.members > 0 || c.use == drawing || c.method() >= tile.Methods {
		return k == kernels.ForCards[tile.Logical]
	}
	return c.method() == k.Method
}
