package ui

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

const fiveStates = "#CXRLE Pos=0,0\nx = 4, y = 1, rule = 345/2/5\nABCD!"

func TestBackUndoAndSavingUnderEveryFamilyAndWorld(t *testing.T) {
	for _, text := range []string{
		"B3/S2-i34q", toom, "B2/S34H", "B13/S012V", "B026/S1", "AntiLife", "345/2/4", "2-i3/2a3/200", "/2/3H:T9,8",
		"B2/S3:T8+3,8", "B2/S3:K8*+1,9", "345/2/4:C8,9", "B2-a/S12:S8", "Tri/n01=0.3/n12=0.5:K8,8*",
		"LifeHistory", "B2/S34HHistory:K8*,9", "WireWorld", "JvN29:T9,8", "R2,C4,S2-5,B3-4,NN",
		"R2,C0,M1,S3..9,B4..5,NM:T9,8", "W110", "B2o/S2m34H",
	} {
		for _, engine := range []string{sim.CPU, sim.GPU} {
			t.Run(engine+" "+text, func(t *testing.T) {
				d := openOn(t, engine, desktop, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = "+text+"\nb2o$2o$bo!")
				start := d.state()
				d.press("Space", "Space", "Space")
				d.clickAt(d.pixelOf(-2, -3))
				edited := d.state()
				d.goTo("+6")
				d.press("Backspace")
				d.holds(kit.After(t, edited, 5))

				d.enter("Name", "saved")
				saved, err := patterns.Load("saved.rle", patterns.ReadOptions{History: true})
				kit.Must(t, err)
				d.holds(saved.Pattern)

				d.press("Ctrl+Z")
				d.holds(edited)
				d.press("Ctrl+Z")
				d.holds(kit.After(t, start, 3))
				d.press("Ctrl+Y", "Ctrl+R")
				d.holds(start)
			})
		}
	}
}

func TestTheBrushDrawsAnyState(t *testing.T) {
	d := open(t, "x = 1, y = 1, rule = 345/2/256\no!")
	ramp, x := d.find("Ramp"), int64(0)
	draws := func(want uint8) {
		t.Helper()
		x++
		d.clickAt(d.pixelOf(x, 2))
		d.cellIs(x, 2, patterns.Cell{State: want})
	}
	d.clickAt(image.Pt(ramp.Max.X-1, ramp.Min.Y))
	draws(255)
	d.press(".", ".", ".")
	draws(2)
	d.enter("Brush", "100")
	d.push("Previous brush state")
	draws(99)
	d.moveTo(d.pixelOf(0, 0))
	d.press("7")
	d.cellIs(0, 0, patterns.Cell{State: 7})
	kit.Equal(t, "the cell", d.editor.DescribeAimed(), "0, 0: dying (state 7)")

	d.enter("States", "4")
	draws(1)
	d.press("4")
	d.says("from 0 to 3")
}

func TestTheLegendHasTheColoursOfTheCanvas(t *testing.T) {
	d := open(t, fiveStates)
	ramp, seen := d.find("Ramp"), map[patterns.Color]bool{}
	for state := range 5 {
		want := d.shown(int64(state-1), 0)
		at := image.Pt(ramp.Min.X+ramp.Dx()*(2*state+1)/10, middleOf(ramp).Y)
		kit.Equal(t, fmt.Sprint("state ", state), colorAt(d.overlay.Image, at), want)
		seen[want] = true
	}
	kit.Equal(t, "colours", len(seen), 5)
}

func TestChangingToARuleWithOtherStates(t *testing.T) {
	for _, c := range []struct{ from, rule, want, notice string }{
		{fiveStates, "345/2/200", "ABCD", ""},
		{fiveStates, "345/2/6", "ABCD", ""},
		{fiveStates, "BriansBrain", "AB", "2 cells"},
		{fiveStates, "Life", "A", "3 cells"},
		{fiveStates, "Tri/n01=0.5", "AB", "2 cells"},
		{threeState, "Life", "AA", ""},
		{threeState, "StarWars", "AB", ""},
		{fiveStates, "LifeHistory", "A", "3 cells"},
		{fiveStates, "WireWorld", "ABC", "1 cell"},
		{everyMark, "345/2/8", "A.A.A", "History's marks"},
		{everyMark, "Bosco", "A.A.A", "History's marks"},
		{everyMark, "Life:T20,20", "A.A.A", "History's marks"},
		{everyMark, "B36/S23History", "ABCDEF", ""},
		{everyMark, "JvN29", "ABCDEF", ""},
	} {
		d := open(t, c.from)
		before := d.state()
		d.enter("Rule", c.rule)
		kit.Equal(t, "states", d.world().Rule().States(), kit.Rule(t, c.rule).States())
		kit.SameCells(t, d.state().Cells, kit.Parse(t, "#CXRLE Pos=0,0\nx = 4, y = 1, rule = //9\n"+c.want+"!").Cells)
		d.says(c.notice)
		want := kit.After(t, d.state(), 2)
		d.press("Space", "Space")
		d.holds(want)
		d.press("Ctrl+Z", "Ctrl+Z")
		d.holds(before)
	}
}

func TestEachFamilyRunsAfterEachOther(t *testing.T) {
	rules := strings.Fields("Life StarWars WireWorld R2,C4,S2-9,B3-4,NN LifeHistory 345/2/7 R2,C2,S2-9,B3-4")
	for _, engine := range []string{sim.CPU, sim.GPU} {
		t.Run(engine, func(t *testing.T) {
			d := openOn(t, engine, desktop, "x = 3, y = 3, rule = B3/S23:T32,32\nb2o$2o$bo!")
			for i, from := range rules {
				for _, to := range rules[i+1:] {
					for _, text := range []string{from + ":T32,32", to + ":T32,32"} {
						d.setup.ChangeRule(kit.Rule(t, text))
						kit.Equal(t, "after "+d.notices.Text(), d.doc.Rule(), kit.Rule(t, text))
						d.clickAt(d.pixelOf(0, 0))
						want := kit.After(t, d.state(), 1)
						d.press("Space")
						d.holds(want)
					}
					d.press("Ctrl+R")
					d.arrive()
				}
			}
		})
	}
}

func TestExplainUnderEveryFamilyAndWorld(t *testing.T) {
	for _, c := range []struct {
		rule, cells string
		at          patterns.Point
		want        string
	}{
		{"B2-a/S12", "2o", patterns.Point{Y: 1}, "2a is not in B2-a"},
		{"B2/S34H", "3o", patterns.Point{X: 1, Y: 1}, "with 2 live neighbours. It is born"},
		{"B13/S012V", "3o", patterns.Point{X: 1, Y: 1}, "with 1 live neighbour. It is born"},
		{"345/2/5", "AC", patterns.Point{X: 1}, "goes on to state 4"},
		{"B026/S1", "o", patterns.Point{}, "dead in an even generation"},
		{"B3/S23:T8+2,2", "3o", patterns.Point{X: 3, Y: -1}, "with 4 live"},
		{"B3/S23:K8*,2", "3o", patterns.Point{X: -2, Y: -1}, "with 3 live"},
		{"LifeHistory", "AF", patterns.Point{}, "beside a wall"},
		{"WireWorld", "AC", patterns.Point{X: 1}, "becomes electron head"},
		{"R3,C0,M1,S4..9,B3..3,NM", "3o", patterns.Point{X: 3, Y: 3}, "The count is 3, so it is alive next"},
		{"R3,C0,M1,S4..9,B3..3,NM", "3o", patterns.Point{}, "The count is 3, so it is dead next"},
		{"R3,C0,M1,S4..9,B3..3,NM:T8,8", "3o", patterns.Point{X: -4}, "The count is 2, so it is dead next"},
		{"R500,C0,M1,S4..9,B3..3,NM", "3o", patterns.Point{}, "of the 1,002,000 cells around it"},
	} {
		d := open(t, "#CXRLE Pos=0,0\nx = 3, y = 1, rule = "+c.rule+"\n"+c.cells+"!")
		if state, fate := d.editor.Explain(c.at); !strings.Contains(state+". "+fate, c.want) {
			t.Errorf("%s: got %q and %q, want %q", c.rule, state, fate, c.want)
		}
	}
	d := openRule(t, "B026/S1")
	d.press("Space")
	_, fate := d.editor.Explain(patterns.Point{})
	kit.Equal(t, fate, strings.Contains(fate, "alive in an odd generation"), true)
}

func TestExplainDimsTheCellsThatDoNotCount(t *testing.T) {
	bright := func(rule string) (pixels int) {
		d := open(t, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = "+rule+"\n3o$obo$3o!")
		d.send(widget.Event{Kind: widget.Move, At: d.pixelOf(1, 1)})
		live, canvas := d.editor.CellColor(alive), d.camera.Canvas()
		for y := canvas.Min.Y; y < canvas.Max.Y; y++ {
			for x := canvas.Min.X; x < canvas.Max.X; x++ {
				if colorAt(d.overlay.Image, image.Pt(x, y)) == patterns.Color(live)&0xffffff {
					pixels++
				}
			}
		}
		return pixels
	}
	const square = 14 * 14
	kit.Equal(t, "bright squares", [2]int{bright("B3/S23") / square, bright("B3/S23V") / square}, [2]int{8, 4})
}

func TestAPasteWrapsAcrossATwistedEdge(t *testing.T) {
	d := open(t, "x = 0, y = 0, rule = B3/S23:K8*,8\n!")
	d.clipboard.text = "o$o$o!"
	d.press("Ctrl+V")
	d.clickAt(d.pixelOf(2, 3))
	kit.SameCells(t, d.state().Cells, kit.Parse(t, "#CXRLE Pos=-3,-4\no6$5bo$5bo!").Cells)
}

func TestARuleWithoutColoursSaysThatItDropsThem(t *testing.T) {
	for _, text := range []string{"B026/S1", "StarWars"} {
		d := open(t, "color-gun")
		before := d.state()
		d.enter("Rule", text)
		d.says("own colours")
		kit.Equal(t, "rule", d.world().Rule(), kit.Rule(t, text))
		d.press("Ctrl+Z")
		d.holds(before)
	}
}
