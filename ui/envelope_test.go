package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

const everyMark = "#CXRLE Pos=0,0\nx = 6, y = 1, rule = LifeHistory\nABCDEF!"

func historyRow(t *testing.T, rule, cells string) *patterns.Pattern {
	return pattern(t, "#CXRLE Pos=0,0\nx = 6, y = 1, rule = "+rule+"\n"+cells+"!")
}

func TestTheHistorySwitchStartsAndDropsTheEnvelope(t *testing.T) {
	for _, engine := range []string{sim.CPU, sim.GPU, sim.Hash} {
		t.Run(engine, func(t *testing.T) {
			d := openOn(t, engine, desktop, "r-pentomino")
			d.goTo("10")
			d.arrive()
			plain := d.state()
			traced := *plain
			traced.Rule = kit.Rule(t, "LifeHistory")
			d.push("History")
			d.holds(&traced)
			d.goTo("+30")
			d.arrive()
			d.holds(kit.After(t, &traced, 30))
			kit.Equal(t, "population", d.population(), kit.After(t, plain, 30).Cells.Population())

			d.press("Shift+H")
			d.holds(kit.After(t, plain, 30))
			d.press("Ctrl+Z")
			d.arrive()
			d.holds(kit.After(t, &traced, 30))
			d.press("Ctrl+Z", "Ctrl+Z")
			d.arrive()
			d.holds(plain)
		})
	}
}

func TestWipingLeavesMarksAndWalls(t *testing.T) {
	for _, engine := range []string{sim.CPU, sim.GPU, sim.Hash} {
		t.Run(engine, func(t *testing.T) {
			d := openOn(t, engine, desktop, everyMark)
			d.push("Wipe the envelope")
			d.holds(historyRow(t, "LifeHistory", "A.CDEF"))
			d.press("Shift+H")
			d.holds(historyRow(t, "Life", "A.A.A"))
			d.press("Ctrl+Z", "Ctrl+Z")
			d.holds(pattern(t, everyMark))
		})
	}
}

func TestHistorysBrushes(t *testing.T) {
	d := open(t, "x = 0, y = 0, rule = LifeHistory\n!")
	for x, key := range []string{"Shift+K", "K", "J", "E"} {
		d.press(key)
		d.clickAt(d.pixelOf(int64(x), 0))
	}
	d.push("Wall brush")
	d.clickAt(d.pixelOf(4, 0))
	d.holds(historyRow(t, "LifeHistory", "CDFAF"))
	kit.Equal(t, "the cell", d.editor.DescribeAimed(), "4, 0: wall")

	d.paste("o!") // A Life pattern is at home here, and does not turn into walls.
	kit.Equal(t, d.notices.Text(), strings.Contains(d.notices.Text(), "is for"), false)
	d.clickAt(d.pixelOf(5, 0))
	d.cellIs(5, 0, alive)
}

func TestAPastedEnvelopeErasesNothing(t *testing.T) {
	d := open(t, everyMark)
	d.paste("x = 7, y = 1, rule = LifeHistory\n5BAB!")
	d.clickAt(d.pixelOf(3, 0))
	d.holds(historyRow(t, "LifeHistory", "ABCDEAB"))
}

func TestAWorldOfWallsIsNotEmpty(t *testing.T) {
	d := open(t, "x = 0, y = 0, rule = LifeHistory\n!")
	d.press("J")
	d.clickAt(d.pixelOf(0, 0))
	d.press("Shift+Right")
	d.holds(historyRow(t, "LifeHistory", ".F"))
	kit.Equal(t, "unsaved", d.doc.Session.Dirty(), true)
}

func TestHistoryIsRefusedWhereItCannotBe(t *testing.T) {
	for _, text := range []string{"B026/S1", "StarWars", "WireWorld", "Bosco", "forest"} {
		d := openRule(t, text)
		before := d.state()
		d.press("Shift+H")
		d.says("Life-like rule without B0")
		d.press("Shift+W")
		d.says("Shift+H")
		d.holds(before)
	}
}

func TestTheRulesSwitchesKeepHistory(t *testing.T) {
	d := open(t, everyMark)
	d.push("Birth 6", "Hex")
	d.holds(historyRow(t, "B36/S23HHistory", "ABCDEF"))
	d.push("Birth 0")
	d.says("without B0")
	d.holds(historyRow(t, "B36/S23HHistory", "ABCDEF"))
}

func TestMarksAreOpenedPastedSavedAndRecovered(t *testing.T) {
	d := open(t, "glider")
	writeFile(t, "marks.rle", everyMark)
	d.doc.OpenFile("marks.rle")
	d.holds(pattern(t, everyMark))
	d.press("Ctrl+A", "Ctrl+X", "Ctrl+V")
	d.clickAt(d.pixelOf(3, 0))
	d.holds(pattern(t, everyMark))
	d.settle()
	d.crash()

	d = d.another(true)
	d.push("Recover")
	d.holds(pattern(t, everyMark))
	d.enter("Name", "again")
	d.doc.OpenFile("again.rle")
	d.holds(pattern(t, everyMark))
}

func TestHistoryOnATreeBeyondAnyMemory(t *testing.T) {
	d := openBlocks(t)
	corner := patterns.Rect{X: -20, Y: -20, Width: 40, Height: 40}
	before := d.world().Cells(corner)
	for _, key := range []string{"Shift+H", "Shift+W", "Shift+H", "Ctrl+Z"} {
		d.press(key)
		d.arrive()
		kit.Equal(t, fmt.Sprint("a problem after ", key, ": ", d.notices.Text()), d.notices.Problem(), false)
		kit.Equal(t, "population", d.player.Counts().Population.String(), allBlocks)
		kit.SameCells(t, d.world().Cells(corner), before)
	}
	d.ruleIs("LifeHistory")
}
