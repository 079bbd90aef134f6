package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// arrive waits for the end of a seek, or of a step.
func (d *driver) arrive() {
	for d.wait(20 * time.Millisecond); d.player.Behind(); {
		d.wait(20 * time.Millisecond)
	}
}

// openBlocks opens a square of 2^40 cells a side, with a block in each 8 by 8.
func openBlocks(t *testing.T) *driver {
	d, text := openOn(t, sim.Auto, desktop, "glider"), "[M2]\n#R B3/S23\n$$..**$..**$\n"
	for node := 1; node+3 <= 40; node++ {
		text += fmt.Sprintln(node+3, node, node, node, node)
	}
	kit.Must(t, os.WriteFile("blocks.mc", []byte(text), 0o644))
	d.doc.OpenFile("blocks.mc")
	d.scene()
	return d
}

const allBlocks = "75557863725914323419136" // 2^76

func TestATreeBeyondAnyMemoryIsDrawnEditedAndSaved(t *testing.T) {
	d := openBlocks(t)
	kit.Equal(t, "the title", strings.Contains(d.title(), "population "+allBlocks), true)
	if colorAt(d.screenshot(), d.pixelOf(1<<37, 1<<37)) == patterns.Color(d.settings.Background) {
		t.Error("the whole pattern is not drawn")
	}
	d.press("Ctrl+A", "Ctrl+C")
	d.says("too large")
	d.press(">")
	d.says("too much")
	d.press("Esc")
	d.enter("Rule", "B3/S23:T64")
	d.press("Enter")
	d.says("memory budget")

	kit.Must(t, d.doc.Session.Erase(patterns.Rect{X: -1 << 39, Y: -1 << 39, Width: 1 << 39, Height: 1 << 41}))
	d.goTo("1e15")
	d.arrive()
	d.press("B")
	d.arrive()
	kit.Equal(t, "generation", d.world().Generation(), 1e15-1)
	const half = "37778931862957161709568"
	d.settle()
	d.enter("Name", "half")
	saved, err := patterns.Load("half.mc", patterns.ReadOptions{Trees: true})
	kit.Must(t, err)
	kit.Equal(t, "the saved population", saved.Tree.Population().String(), half)
	d.press("Ctrl+Z", "Ctrl+Z")
	kit.Equal(t, "undone", d.player.Counts().Population.String(), allBlocks)
}

func TestEditsOfATreeAreRecovered(t *testing.T) {
	d := openBlocks(t)
	kit.Must(t, d.doc.Session.Erase(patterns.Rect{Width: 8, Height: 8}))
	d.settle()
	d.crash()
	next := d.another(true)
	next.push("Recover")
	kit.Equal(t, "population", next.player.Counts().Population.String(), "75557863725914323419132")
}

func TestEditingAndTimeOnTheTreeAreAsOnTiles(t *testing.T) {
	tree, tiles := openOn(t, sim.Hash, desktop, "r-pentomino"), open(t, "r-pentomino")
	for _, do := range []func(*driver){
		func(d *driver) { d.goTo("1001") },
		func(d *driver) { d.clickAt(d.pixelOf(2, 2)) },
		func(d *driver) { d.selectArea(-3, -3, 8, 7); d.press("Ctrl+F", ">", "Shift+Left", "Ctrl+Space", "Esc") },
		func(d *driver) { d.paste("glider", "Enter") },
		func(d *driver) { d.enter("Rule", "HighLife"); d.goTo("+777") },
		func(d *driver) { d.press("Shift+Down", "Backspace") },
		func(d *driver) { d.goTo("500") },
		func(d *driver) { d.enter("Rule", "345/2/4"); d.goTo("+30") },
		func(d *driver) { d.press("Ctrl+Z", "Ctrl+Z") },
	} {
		for _, d := range []*driver{tree, tiles} {
			do(d)
			d.arrive()
		}
		tree.holds(tiles.state())
	}
	kit.Equal(t, "engine", tree.world().EngineName(), sim.Hash)
	tree.push("Colour mode")
	tree.says("cannot run colour")
}

func TestAMetapixelIsNotTooBigForBack(t *testing.T) {
	d := openOn(t, sim.Auto, desktop, "glider")
	d.doc.OpenFile(kit.GollyPattern(t, "HashLife/metapixel-galaxy.mc.gz"))
	d.goTo("4095")
	d.arrive()
	before := d.world().Checksum()
	d.press("N", "B")
	d.arrive()
	kit.Equal(t, "generation", d.world().Generation(), 4095)
	kit.Equal(t, "checksum", d.world().Checksum(), before)
}

func TestSpeedsGoOnInPowersOfTwoAndAccelerate(t *testing.T) {
	d := openOn(t, sim.Hash, desktop, "gosper-gun")
	d.settings.Speed = 10_000
	d.press("+", "+")
	kit.Equal(t, "speed", d.player.SpeedText(), "2^15/s")
	d.press("Enter")
	d.wait(2 * time.Second)
	if generation := d.world().Generation(); generation < 1<<15 || generation > 1<<16+1 {
		t.Errorf("got to generation %d in 2 s", generation)
	}
	d.push("Accelerate")
	d.wait(20 * time.Second)
	if generation := d.world().Generation(); generation < 1<<40 {
		t.Errorf("accelerated only to generation %d", generation)
	}
	d.press("A")
	kit.Equal(t, "speed", d.player.SpeedText(), "2^15/s")
}

func TestTheUserChoosesTheEngineAndKeepsBack(t *testing.T) {
	d, want := openOn(t, sim.Auto, desktop, "r-pentomino"), open(t, "r-pentomino")
	for _, engine := range []struct{ button, name string }{{"HashLife", sim.Hash}, {"CPU", sim.CPU}} {
		d.push(engine.button)
		for _, each := range []*driver{d, want} {
			each.goTo("+20000")
			each.arrive()
			each.press("Backspace")
			each.arrive()
		}
		kit.Equal(t, "engine", d.world().EngineName(), engine.name)
		d.holds(want.state())
	}
	d.push("HashLife")
	d.press("Ctrl+R")
	d.arrive()
	kit.Equal(t, "the engine after Reset", d.world().EngineName(), sim.Hash)
	d.push("Colour mode")
	kit.Equal(t, "it has colour", d.world().Colored(), true)
	kit.Equal(t, "the choice that colour leaves", d.world().Choice(), sim.Auto)
	d.push("HashLife")
	d.says("cannot run colour")
}

func TestAChosenEngineRefusesAWorldThatIsTooLargeForIt(t *testing.T) {
	d := openBlocks(t)
	d.push("CPU")
	d.says("memory budget")
	kit.Equal(t, "choice", d.world().Choice(), sim.Auto)
	kit.Equal(t, "population", d.player.Counts().Population.String(), allBlocks)
}

func TestAnEngineeredPatternKeepsItsTreeAndBack(t *testing.T) {
	d := openOn(t, sim.Auto, desktop, "glider")
	d.doc.OpenFile(kit.GollyPattern(t, "HashLife/demonoid-c512-hashlife-friendly.mc.gz"))
	d.press("Enter")
	d.wait(2 * time.Second)
	d.press("Enter")
	reached := d.world().Generation()
	d.press("Backspace")
	d.arrive()
	kit.Equal(t, "engine", d.world().EngineName(), sim.Hash)
	kit.Equal(t, "generation", d.world().Generation(), reached-1)
}
