package ui

import (
	"path/filepath"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

func (d *driver) paste(text string, keys ...string) {
	d.clipboard.text = text
	d.press("Ctrl+V")
	d.press(keys...)
}

func TestACopyKeepsItsMarginsForEachPasteMode(t *testing.T) {
	for mode, want := range map[string]string{"or": "5o2$2o!", "replace": "b2obo2$2o!", "xor": "o2b2o2$2o!"} {
		d := open(t, "5o2$2o!")
		d.selectArea(-1, 2, 4, 1)
		d.press("Ctrl+C", "Ctrl+V")
		d.push("Paste mode: " + mode)
		d.clickAt(d.pixelOf(2, 0))
		d.holds(kit.Parse(t, want))
		d.press("Ctrl+Z")
		d.holds(kit.Parse(t, "5o2$2o!"))
	}
}

func TestCopyModeWrapsOnATorus(t *testing.T) {
	d := open(t, "x = 6, y = 1, rule = Life:T6,1\n6o!")
	d.paste("x = 3, y = 1\no!", "Shift+M")
	d.clickAt(d.pixelOf(2, 0))
	d.holds(kit.Parse(t, "x = 6, y = 1, rule = Life:T6,1\nb4o!"))
}

func TestTheGhostAdvancesAndIsNudged(t *testing.T) {
	d := open(t, emptyLife)
	d.paste("glider", "Space", "Space", "Space", "Right", "Right", "Up")
	d.clickAt(d.pixelOf(1, 1))
	kit.SameCells(t, d.state().Cells, kit.After(t, kit.Load(t, "glider"), 3).Cells.Translated(2, -1))
	kit.Equal(t, "the world's generation", d.world().Generation(), 0)
	kit.Equal(t, "the view's middle", d.camera.Center, patterns.Point{})

	d.paste("o!", "Space")
	d.says("die out")
}

func TestANameOrAnApgcodeCanBePastedOrOpened(t *testing.T) {
	for text, want := range map[string]string{
		"Gosper glider gun\n": "gosper-gun",
		" xs4_33 ":            "block",
		"3o!":                 "blinker",
	} {
		d := open(t, emptyLife)
		d.paste(text, "Enter")
		kit.SameCells(t, kit.AtOrigin(d.state().Cells), kit.Load(t, want).Cells)
		d.press("Ctrl+Shift+O", "D")
		kit.SameCells(t, kit.AtOrigin(d.state().Cells), kit.Load(t, want).Cells)
		kit.Equal(t, "unsaved", d.doc.Session.Dirty(), false)
	}
	for text, words := range map[string]string{
		"glidr":      `did you mean the built-in pattern "glider"`,
		"zzzzzzzzzz": "Ctrl+L",
		" ":          "no text",
	} {
		d := open(t, emptyLife)
		d.paste(text)
		d.says(words)
	}
}

func TestAGhostWithoutColoursTakesTheCurrentOne(t *testing.T) {
	d := open(t, emptyLife)
	d.run("Multi-color")
	d.paste("o!")
	d.pickColor("Cells", "#ff0000")
	d.clickAt(d.pixelOf(0, 0))
	d.press("Ctrl+A", "Ctrl+C", "Ctrl+V")
	d.pickColor("Cells", "#00ff00")
	d.clickAt(d.pixelOf(1, 0))
	d.cellIs(0, 0, patterns.Cell{State: 1, Color: 0xff0000})
	d.cellIs(1, 0, patterns.Cell{State: 1, Color: 0xff0000}) // A copy keeps its own colour.

	d = open(t, threeState)
	d.push("State 2")
	d.paste("o!")
	d.clickAt(d.pixelOf(3, 3))
	d.cellIs(3, 3, red)
}

func TestAPatternOfAnUnknownRuleIsOfferedUnderTheWorlds(t *testing.T) {
	d := open(t, emptyLife)
	d.paste("x = 3, y = 1, rule = NoSuchRule\n3o!")
	d.push("Use them")
	d.clickAt(d.pixelOf(1, 0))
	d.holds(kit.Parse(t, "3o!"))
}

func TestTheLibrarySearchesOpensAndInserts(t *testing.T) {
	d := open(t, emptyLife)
	d.press("Ctrl+L")
	d.write("Gosper GUN")
	_, listed := d.ui.Find("block")
	kit.Equal(t, "the block is listed", listed, false)
	d.press("Enter")
	d.holds(kit.Load(t, "gosper-gun"))

	for _, insert := range []func(){
		func() { d.push("Library…"); d.moveTo(middleOf(d.find("block"))); d.push("Insert block") },
		func() { d.push("Insert a part", "block") },
		func() { d.press("Ctrl+L"); d.write("block"); d.press("Shift+Enter") },
		func() { d.press("Ctrl+I", "Down", "Down", "Up", "Up", "Enter") },
	} {
		insert()
		d.clickAt(d.pixelOf(1, -4))
		aboveTheGun := d.world().Cells(patterns.Rect{Y: -9, Width: 9, Height: 9})
		kit.SameCells(t, aboveTheGun, kit.Load(t, "block").Cells.Translated(0, -5))
		kit.Equal(t, "population", d.population(), 40)
		d.press("Ctrl+Z")
	}
	d.press("Ctrl+I")
	d.write("no such thing")
	d.press("Down", "Enter")
	kit.Equal(t, "the library stays", d.dialogs.Showing(), true)
}

func TestGollysCollectionCanBeBrowsed(t *testing.T) {
	const file = "Life/Methuselahs/rabbits.lif"
	want := kit.Load(t, kit.GollyPattern(t, file))
	d := open(t, emptyLife)
	d.run("Golly's patterns")
	d.write("methuselahs")
	d.push(file)
	d.holds(want)
	kit.Equal(t, "it is saved in the working folder", filepath.Dir(d.doc.SavePath()), document.Resolve("", "."))
}

func TestAKeyRightAfterADialogIsNotLost(t *testing.T) {
	d := open(t, emptyLife)
	d.press("Ctrl+I")
	for _, key := range []widget.Key{widget.Enter, widget.Escape} { // with no frame between them
		d.handle(widget.Event{Kind: widget.KeyDown, Key: key})
	}
	kit.Equal(t, "a ghost is left", d.editor.Pasting(), false)
}

func TestAGhostKeepsTheStatesThatTheRuleHas(t *testing.T) {
	const brain = "x = 3, y = 1, rule = /2/3\nABA!"
	for world, want := range map[string]string{"/2/4": "ABA!", "Life": "obo!"} {
		header := "x = 3, y = 1, rule = " + world + "\n"
		d := open(t, header+"!")
		d.paste(brain)
		d.clickAt(d.pixelOf(1, 0))
		d.holds(kit.Parse(t, header+want))
	}
}
