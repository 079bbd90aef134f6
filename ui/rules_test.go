package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/setup"
)

// toom is a MAP rule on the von Neumann neighbourhood.
const toom = "MAPAwM/Pw"

func openRule(t *testing.T, text string) *driver {
	return open(t, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = "+text+"\nb2o$2o$bo!")
}

func (d *driver) ruleIs(want string) {
	d.t.Helper()
	kit.Equal(d.t, "rule", d.world().Rule().String(), want)
}

func TestASwitchChangesOnlyItsOwnCount(t *testing.T) {
	for _, c := range []struct{ from, push, want string }{
		{"B3/S23:T20,20", "Birth 6", "B36/S23:T20,20"},
		{"B3/S2-i34q", "Survival 3", "B3/S2-i4q"},
		{"B2/S34H", "Birth 6", "B26/S34H"},
		{"B13/S012V", "Survival 4", "B13/S0124V"},
		{"345/2/4", "Survival 4", "35/2/4"},
		{"2-i3/2a3/7", "Birth 8", "2-i3/2a38/7"},
		{"B026/S1", "Survival 2", "B026/S12"},
		{"B3/S23", "Birth 0", "B03/S23"},
	} {
		d := openRule(t, c.from)
		d.push(c.push)
		d.ruleIs(c.want)
		d.push(c.push)
		d.ruleIs(c.from)
	}
}

func TestACountWithLettersOpensThem(t *testing.T) {
	d := openRule(t, "tlife")
	d.push("Survival 2")
	d.ruleIs("B3/S2-i34q")
	d.push("Arrangement 2i", "Arrangement 4q")
	d.ruleIs("B3/S23")
	d.push("Birth", "Arrangement 3j", "Birth 6", "Close")
	d.ruleIs("B3-j6/S23")
	d.push("Survival letters", "Arrangement 7e")
	d.ruleIs("B3-j6/S237e")
}

func TestTheNeighbourhoodAsksBeforeDroppingConditions(t *testing.T) {
	d := openRule(t, "345/2/4")
	d.push("Hex")
	d.ruleIs("345/2/4H")
	d.push("von Neumann", "Cancel")
	d.ruleIs("345/2/4H")
	d.push("von Neumann", "Change", "Moore")
	d.ruleIs("34/2/4")

	d = openRule(t, "tlife")
	d.push("Hex", "Change")
	d.ruleIs("B3/S23H")
	_, letters := d.ui.Find("Birth letters")
	kit.Equal(t, "it offers letters", letters, false)
}

func TestAMAPRuleKeepsItsTable(t *testing.T) {
	d := openRule(t, toom)
	_, switches := d.ui.Find("Birth 3")
	kit.Equal(t, "it has switches", switches, false)
	d.push("Moore")
	d.says("MAP")
	d.enter("States", "12")
	d.ruleIs(toom + "/12")
	d.enter("States", "2")
	d.ruleIs(toom)

	const hexagonal = "MAPAAAAAAAAAAD//////////w"
	d = openRule(t, hexagonal)
	d.enter("States", "3")
	d.says("different rule")
	d.ruleIs(hexagonal)
}

func TestTheNumberOfStates(t *testing.T) {
	d := openRule(t, "B2-a/S12")
	d.enter("States", "2^8")
	d.ruleIs("12/2-a/256")
	for _, mistake := range []string{"1", "257", "many"} {
		d.enter("States", mistake)
		kit.Equal(t, "the field stays open", d.ui.Typing(), true)
		d.press("Esc")
	}
	d.enter("States", "2")
	d.ruleIs("B2-a/S12")
}

func TestANearMissIsSuggested(t *testing.T) {
	d := open(t, "glider")
	_, _, err := d.setup.ParseRule("Star Wras")
	kit.Refuses(t, err, "did you mean StarWars?")
	d.push("Presets")
	d.write("DryLfie")
	d.press("Enter", "Ctrl+A")
	d.ruleIs("B3/S23")
	d.write("DryLife")
	d.press("Enter")
	d.ruleIs("B37/S23")
}

func TestEveryPresetStartsAndRuns(t *testing.T) {
	families, listed := map[string]bool{}, map[string]bool{}
	d := open(t, "glider")
	for _, preset := range setup.Presets() {
		kit.Equal(t, preset.Name+" is listed twice", listed[preset.Rule.String()], false)
		families[setup.CategoryOf(preset.Rule)], listed[preset.Rule.String()] = true, true
		d.push("Presets")
		d.write(preset.Name)
		d.push("Soup: " + preset.Name)
		start := d.state()
		kit.Equal(t, preset.Name, start.Rule == preset.Rule && start.Cells.Population() > 100, true)
		d.press("Space")
		if !preset.Rule.Random() {
			d.holds(kit.After(t, start, 1))
		}
		d.press("Ctrl+Z", "Ctrl+Z")
	}
	kit.Equal(t, "families", len(families), 12)
}

func TestTheShapesWithTheirTwistAndShift(t *testing.T) {
	d := openRule(t, "B3/S23:T30,20")
	for _, c := range []struct{ control, typed, want string }{
		{"Edges", "", "T30,20"},
		{"Shift", "5", "T30,20+5"},
		{"Edges", "", "T30+5,20"},
		{"Shift", "-34", "T30-4,20"},
		{"Klein", "", "K30*,20"},
		{"Shift", "", "K30*+1,20"},
		{"Edges", "", "K30,20*+1"},
		{"Height", "21", "K30,21*"},
		{"Shift", "", "K30,21*"},
		{"Cross", "", "C30,21"},
		{"Width", "0", "C30,21"},
		{"Sphere", "", "S30"},
		{"Height", "40", "S40"},
		{"Box", "", "P40,40"},
		{"Width", "0", "P0,40"},
		{"Klein", "", "K128*,40"},
	} {
		if c.typed == "" {
			d.push(c.control)
		} else {
			d.enter(c.control, c.typed)
		}
		d.ruleIs("B3/S23:" + c.want)
	}
}

func TestSectionsFold(t *testing.T) {
	d := open(t, threeState)
	for title, id := range map[string]string{
		"Time":           "Step",
		"Rule and world": "Sphere",
		"Three states":   "Seed",
		"File":           "Picture",
		"View":           "Grid",
	} {
		for _, want := range []bool{false, true} {
			d.push("Section: " + title)
			_, shown := d.ui.Find(id)
			kit.Equal(t, id+" shows", shown, want)
			kit.Equal(t, "the settings have it open", len(d.settings.Folded) == 0, want)
		}
	}
}

func TestEveryChanceCanBeTyped(t *testing.T) {
	d := open(t, threeState)
	for name, text := range map[string]string{
		"p01": "0.123456",
		"n02": "4e-3",
		"p10": "0.7%",
		"n12": "1/250",
		"p20": "0",
		"n21": "1",
	} {
		d.typeChance(name, text)
	}
	const want = "Tri/p01=0.123456/n01=0.3/n02=0.004/p10=0.007/n12=0.004/n21=1:T40,40"
	d.ruleIs(want)
	d.push("Change 02")
	for _, mistake := range []string{"1.5", "-0.1", "0/0", "1/0", "NaN", "%", "often"} {
		d.enter("p02 typed", mistake)
		kit.Equal(t, mistake+" keeps the field open", d.ui.Typing(), true)
		d.press("Esc")
	}
	d.enter("p02 typed", "0.5")
	d.push("Done")
	d.press("Ctrl+Z")
	d.ruleIs(want)
}

func TestPresetsNameTheirStates(t *testing.T) {
	forest, _ := rule.FindPreset("forest")
	d := open(t, "#CXRLE Pos=0,0\nx = 2, y = 1, rule = "+forest.Rule.Body()+":T40,40\nAB!")
	named := func(first, second string) {
		t.Helper()
		d.moveTo(d.pixelOf(0, 0))
		state, fate := d.editor.Explain(d.editor.Aimed())
		kit.Equal(t, "the cell", d.editor.DescribeAimed(), "0, 0: "+first)
		kit.Equal(t, "the explanation", state, fmt.Sprintf("%s, with 0 %[1]s and 1 %s neighbours", first, second))
		kit.Equal(t, fate, strings.Contains(fate, "turns "+second), true)
		kit.Equal(t, "the graph", d.player.Graph().Parts(0)[1].Name, second)
		d.moveTo(middleOf(d.find("State 1")))
		d.wait(time.Second)
		kit.Equal(t, "its circle has that name", strings.Contains(d.ui.Tip().Text, first), true)
	}
	named("tree", "fire")
	for _, name := range []string{"p01", "n01", "p12", "n12", "p20"} {
		d.typeChance(name, "0.3")
	}
	named("tree", "fire")
	d.enter("Rule", "epidemic/n12=0.4")
	named("healthy", "ill")
	d.press("Ctrl+Z")
	named("tree", "fire")
	d.enter("Rule", "Tri/n12=0.9")
	named("blue", "red")
}

func TestTheLettersOpenByName(t *testing.T) {
	d := open(t, "glider")
	d.run("Rule letters")
	d.push("Arrangement 2a")
	d.ruleIs("B2a3/S23")
}
