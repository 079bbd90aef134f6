package ui

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/panel"
	"github.com/lifegl/lifegl/ui/internal/setup"
)

var laptop = screen{image.Pt(1280, 720), 1}

func TestTheMenuIsShortAndNeverScrollsOnALaptop(t *testing.T) {
	d := openOn(t, sim.CPU, laptop, "gosper-gun")
	controls := 0
	for _, bounds := range d.ui.Controls() {
		if bounds.Rect.Min.X < panel.MenuWidth {
			controls++
		}
	}
	kit.Equal(t, fmt.Sprint("at most 25 controls, of ", controls), controls <= 25, true)

	for _, source := range []string{
		"gosper-gun", "color-soup", "forest", "sir", "star-wars", "klein-glider", "wireworld", "langtons-ant", "bosco",
		"x = 1, y = 1, rule = LifeHistory:T64,64\no!", "x = 1, y = 1, rule = JvN29:T64,64\no!",
	} {
		d := openOn(t, sim.CPU, laptop, source)
		for _, id := range []string{"Play", "Next", "Speed", "Zoom", "Background", "Name", "Save", "Open…", "More…"} {
			bounds, found := d.ui.Find(id)
			kit.Equal(t, id+" is in sight with "+source, found && bounds.Visible == bounds.Rect, true)
		}
		d.push("More…")
		for id := range d.ui.Controls() {
			kit.Equal(t, id+" shows with "+source, strings.HasSuffix(id, "scroll bar"), false)
		}
	}
}

func TestEachModeShowsAtOnceAndOneUndoTakesItBack(t *testing.T) {
	for _, source := range []string{
		"gosper-gun", "color-gun", "forest", "star-wars", "b0-knightship", "klein-glider", "wireworld", "waffle",
		"x = 3, y = 1, rule = B36/S23History\n3o!",
	} {
		for mode, key := range []string{"Ctrl+1", "Ctrl+2", "Ctrl+3"} {
			d := open(t, source)
			d.press("Space", "Space")
			before, name, view, was := d.state(), d.doc.Label().Name, d.camera.Camera, d.setup.Mode()
			d.press(key)
			kit.Equal(t, source+" after "+key, d.setup.Mode(), setup.Mode(mode))
			if setup.Mode(mode) != was {
				d.press("Ctrl+Z")
			}
			d.holds(before)
			kit.Equal(t, "the name", d.doc.Label().Name, name)
			kit.Equal(t, "the view of "+source+" after "+key, d.camera.Camera, view)
		}
	}
}

func TestColourSpreadsHuesAndHasAPalette(t *testing.T) {
	d := open(t, "gosper-gun")
	d.push("Colour mode")
	hues := map[patterns.Color]bool{}
	for _, cell := range d.state().Cells.All() {
		hues[cell.Color] = true
	}
	kit.Equal(t, "cells", d.population(), 36)
	kit.Equal(t, "there are many hues", len(hues) > 15, true)
	d.push("Paint #3ddc5f")
	d.clickAt(d.pixelOf(0, 0))
	d.cellIs(0, 0, patterns.Cell{State: 1, Color: 0x3ddc5f})
}

func TestLifeReturnsToItsRuleAndEdges(t *testing.T) {
	d := open(t, "x = 3, y = 1, rule = B36/S23:K30*,20\n3o!")
	before := d.state()
	d.push("Three states mode")
	kit.Equal(t, d.title(), strings.Contains(d.title(), " — forest:T"), true)
	d.typeChance("p01", "0.1")
	kit.Equal(t, d.title(), strings.Contains(d.title(), " — Tri/p01=0.1/"), true)
	d.push("Life mode")
	d.ruleIs("B36/S23:K30*,20")
	d.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	d.holds(before)

	d = open(t, "rps")
	d.press("Ctrl+1")
	d.ruleIs("B3/S23")
}

func TestTheDiagramsArrowsAreEditedAddedAndRemoved(t *testing.T) {
	d := open(t, "forest")
	// The arrow from tree to fire is level, so its thickness is the ink in a column of pixels.
	handle := d.find("Change 12")
	thickness := func() (pixels int) {
		d.moveTo(image.Pt(900, 700))
		for y := handle.Min.Y; y < handle.Max.Y; y++ {
			if d.overlay.Image.RGBAAt(handle.Min.X-10, y).R > 0x60 {
				pixels++
			}
		}
		return pixels
	}
	d.typeChance("n12", "1")
	certain := thickness()
	d.typeChance("n12", "0.01")
	unlikely := thickness()
	kit.Equal(t, fmt.Sprint(certain, " pixels against ", unlikely), unlikely > 0 && certain > 2*unlikely, true)

	d.clickAt(middleOf(handle).Sub(image.Pt(40, 0))) // anywhere along it
	d.push("Remove")
	kit.Equal(t, "a removed arrow", thickness(), 0)
	kit.Equal(t, "its chances", d.doc.Rule().Own[1][2]+d.doc.Rule().Contact[1][2], 0)
	d.typeChance("p21", "1/4")
	kit.Equal(t, "an added one", d.doc.Rule().Own[2][1], 0.25)
}

func TestASearchFindsPresetsModesAndSettings(t *testing.T) {
	d := open(t, "glider")
	find := func(words string) {
		d.press("Ctrl+K")
		d.write(words)
		d.press("Enter")
	}
	find("fire")
	kit.Equal(t, "the family after fire", d.doc.Rule().Family(), rule.ThreeState)
	find("sir")
	kit.Equal(t, "the red state of sir", d.doc.Session.StateName(2), "infected")
	find("life mode")
	find("highlife")
	find("torus")
	kit.Equal(t, "the rule", d.doc.Rule().Body()+fmt.Sprint(d.doc.Rule().World.Shape == rule.Torus), "B36/S23true")
	find("colour mode")
	kit.Equal(t, "colours", d.world().Colored(), true)
	find("engine")
	_, shown := d.ui.Find("Engine")
	kit.Equal(t, "the engine shows", shown, true)
}

func TestEveryCommandRunsByMouseAlone(t *testing.T) {
	d := open(t, "glider")
	ran := ""
	for i, c := range d.commands.All() {
		if c.Do != nil {
			d.commands.All()[i].When, d.commands.All()[i].Do = nil, func() { ran = c.Name }
		}
		if c.Name == "Find a command" {
			d.commands.All()[i].Do = func() { ran = c.Name; c.Do() }
		}
	}
	for _, c := range d.commands.All() {
		if c.Do == nil || c.Name == "Find a command" {
			continue
		}
		d.push("Find a command")
		// Dragging the scroll bar comes near the row at once, and the wheel does the rest.
		row, _ := d.ui.Find("Command: " + c.Name)
		last, _ := d.ui.Find("Command: Rule: rps")
		track := d.find("Command scroll bar")
		d.clickAt(track.Min.Add(image.Pt(2, track.Dy()*(row.Rect.Min.Y-track.Min.Y)/(last.Rect.Max.Y-track.Min.Y))))
		d.push("Command: " + c.Name)
		kit.Equal(t, "the command that ran", ran, c.Name)
	}
}

func TestStartFromHere(t *testing.T) {
	for _, engine := range []string{sim.CPU, sim.Hash} {
		d := openOn(t, engine, desktop, "gosper-gun")
		d.goTo("90")
		d.paste("2o$obo$2bo$2b2o!", "Enter")
		edited := d.state()
		d.press("Ctrl+0", "Space", "Space", "Ctrl+R")
		want := *edited
		want.Generation = 0
		d.holds(&want)

		d.press("Ctrl+S")
		saved := string(readFile(t, "gosper-gun.rle"))
		kit.Equal(t, saved, strings.Contains(saved, "Gosper") && !strings.Contains(saved, "Gen="), true)
		d.press("Ctrl+Z")
		d.holds(edited)
	}
	d := open(t, "b0-knightship")
	d.press("Space", "Ctrl+0")
	d.says("only an even generation")
}
