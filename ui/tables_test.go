package ui

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lifegl/lifegl/internal/app/launch"
	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/setup"
)

// Under this table, a cell of state 1 turns into state 2. It is black on white.
const (
	ripen = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n" +
		"@COLORS\n0 255 255 255\n1 0 0 0\n2 200 0 0\n@NAMES\n1 green\n2 ripe\n"
	ripening = "#CXRLE Pos=0,0\nx = 1, y = 1, rule = Ripen\nA!"
	oneCell  = "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23\no!"
)

func tableOf(t *testing.T, text string) rule.Rule {
	table, err := rule.ParseTable("", text)
	kit.Must(t, err)
	return table
}

// drop puts a file into a folder that nothing else looks in, and drops it on the window.
func (d *driver) drop(name, text string) {
	path := d.t.TempDir() + "/" + name
	writeFile(d.t, path, text)
	d.t.Cleanup(func() { kit.Must(d.t, d.config.Tables.Close()) })
	d.doc.OpenFile(path)
	d.send()
}

func TestADroppedTableBecomesTheRuleAndStaysFindable(t *testing.T) {
	d := open(t, "glider")
	d.drop("early.rle", ripening)
	d.asks(true)
	d.push("Cancel")
	d.drop("one.rle", oneCell)

	d.drop("download (2).rule", ripen)
	kit.Equal(t, "rule", d.doc.Rule(), tableOf(t, ripen))
	d.press("Space")
	d.moveTo(d.pixelOf(0, 0))
	kit.Equal(t, "the cell", d.editor.DescribeAimed(), "0, 0: ripe (state 2)")
	d.press("Ctrl+Z", "Ctrl+Z")
	d.holds(pattern(t, oneCell))

	d.press("Ctrl+T")
	d.drop("later.rle", ripening)
	kit.Equal(t, "the rule of a later file", d.doc.Rule(), tableOf(t, ripen))

	copies := *d.doc.ReadOptions().RuleFolders
	kit.Must(t, d.close(launch.Viewer{}))
	_, err := os.Stat(copies[0])
	kit.Equal(t, "the copies are gone", os.IsNotExist(err), true)
}

func TestAMissingOrBrokenTableIsNamed(t *testing.T) {
	d := open(t, "glider")
	d.config.Tables.Folders = []string{"my-rules"}
	writeFile(t, "work/lost.rle", "x = 1, y = 1, rule = Ripen\nB!")
	d.doc.OpenFile("work/lost.rle")
	for _, words := range []string{"Ripen.rule", "work", "my-rules"} {
		d.says(words)
	}
	d.drop("Ripen.rule", strings.Replace(ripen, "1,0,0,0,0,2", "1,0,0,0,0,9", 1))
	d.says("line 6")
	d.drop("Ripen.rule", strings.Replace(ripen, "1,0,0,0,0,2", "0,0,0,0,0,1", 1))
	d.says("choose Torus or Box")
	d.holds(kit.Load(t, "glider"))
}

func TestTheRuleFieldFindsTables(t *testing.T) {
	d := open(t, "glider")
	d.config.Tables.Folders = []string{"my-rules"}
	writeFile(t, "my-rules/Other.rule", strings.Replace(ripen, "Ripen", "Other", 1))
	writeFile(t, "work/Ripen.rule", ripen)
	writeFile(t, "work/one.rle", oneCell)
	d.doc.OpenFile("work/one.rle")
	for _, name := range []string{"Other", "Ripen"} {
		d.enter("Rule", name)
		kit.Equal(t, "rule", d.doc.Rule().String(), name)
	}
}

func TestATableFromInsideAPatternLivesOn(t *testing.T) {
	d := open(t, "glider")
	d.drop("whole.rle", ripening+"\n"+ripen)
	want := tableOf(t, ripen)
	d.enter("Rule", "Ripen:T20,20")
	d.push("Box")
	want.World = rule.World{Shape: rule.Box, Width: 20, Height: 20}
	kit.Equal(t, "rule", d.doc.Rule(), want)

	d.paste("xs4_33") // An apgcode takes the world's rule.
	kit.Equal(t, d.notices.Text(), d.editor.Pasting(), true)
	d.press("Esc", "Ctrl+A", "Ctrl+C", "Ctrl+V")
	kit.Equal(t, d.notices.Text(), d.editor.Pasting() && !strings.Contains(d.notices.Text(), "is for"), true)
	d.press("Esc")
	edited := d.state()
	d.settle()
	d.crash()

	d = d.another(true)
	d.push("Recover")
	d.holds(edited)
}

func TestATablesColoursAreItsOwn(t *testing.T) {
	d := open(t, oneCell)
	usual := d.shown(1, 1)
	d.drop("Ripen.rule", ripen)
	kit.Equal(t, "its colours", [2]patterns.Color{d.shown(1, 1), d.shown(0, 0)}, [2]patterns.Color{0xffffff, 0})
	d.pickColor("Cells", "#123456")
	d.pickColor("Background", "#eeddcc")
	kit.Equal(t, "those picked", [2]patterns.Color{d.shown(1, 1), d.shown(0, 0)}, [2]patterns.Color{0xeeddcc, 0x123456})
	d.enter("Rule", "WireWorld")
	head := patterns.Color(d.doc.Rule().State(1).Color)
	kit.Equal(t, "another table's", [2]patterns.Color{d.shown(1, 1), d.shown(0, 0)}, [2]patterns.Color{usual, head})

	d.drop("Ripen.rule", strings.NewReplacer("0 255 255 255\n", "", "Ripen", "Dark").Replace(ripen))
	kit.Equal(t, "the ground under black cells", d.shown(1, 1), 0x303030)
}

func TestTheBrushReachesAllOf256States(t *testing.T) {
	d := open(t, oneCell)
	d.drop("Many.rule", "@RULE Many\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n255,0,0,0,0,200\n")
	ramp := d.find("Ramp")
	d.clickAt(image.Pt(ramp.Max.X-1, ramp.Min.Y))
	d.clickAt(d.pixelOf(2, 0))
	d.cellIs(2, 0, patterns.Cell{State: 255})
	d.press("Space")
	d.cellIs(2, 0, patterns.Cell{State: 200})
	kit.Equal(t, "its colour", d.shown(2, 0), patterns.Color(d.doc.Rule().State(200).Color))
}

func TestNoSwitchActsOnARuleThatItCannotEdit(t *testing.T) {
	for _, text := range []string{"WireWorld", "JvN29", "Bosco", "R2,C4,S2-5,B3-4,NN", "W110", "B2o/S2m34H"} {
		d := openRule(t, text)
		d.push("More…")
		for _, id := range []string{"Birth 3", "States", "Hex", "Birth letters"} {
			_, shown := d.ui.Find(id)
			kit.Equal(t, id+" shows under "+text, shown, false)
		}
		for _, name := range []string{"Neighbourhood: von Neumann", "Rule letters"} {
			d.notices.Clear()
			d.press("Ctrl+K")
			d.write(name)
			d.press("Enter")
			kit.Equal(t, name+" is refused under "+text, d.notices.Problem(), true)
			kit.Equal(t, "rule", d.doc.Rule(), kit.Rule(t, text))
		}
	}
}

func TestEveryCommandIsSafeUnderTheNewFamilies(t *testing.T) {
	for _, text := range []string{"B2/S34HHistory", "JvN29", "R3,C4,S2-9,B3-4,NN:T40,40", "W110", "B2o/S2m34H"} {
		d := open(t, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = "+text+"\nb2o$2o$bo!")
		start := d.state()
		for _, c := range d.commands.All() {
			if c.Do == nil || c.Group == command.File || c.Group == command.Window {
				continue
			}
			d.press("Ctrl+A")
			d.commands.Do(c)
			d.wait(20 * time.Millisecond)
			d.player.Pause()
			d.dialogs.Close()
			for d.arrive(); d.doc.Session.Undo() == nil; {
				d.arrive()
			}
			d.holds(start)
		}
	}
}

func TestRandomUsesEveryStateOfATableButOnlyLiveCellsUnderHistory(t *testing.T) {
	for text, want := range map[string]int{"JvN29": 28, "LifeHistory": 1, "R2,C4,S2-5,B3-4,NN": 1} {
		d := openRule(t, text)
		d.push("Random")
		states := map[uint8]bool{}
		for _, cell := range d.state().Cells.All() {
			states[cell.State] = true
		}
		kit.Equal(t, "the states under "+text, len(states), want)
	}
}

func TestLargerThanLifeKeepsToItsWorlds(t *testing.T) {
	d := openRule(t, "Bosco")
	d.push("Torus", "Klein")
	d.says("not supported")
	kit.Equal(t, "rule", d.doc.Rule(), kit.Rule(t, "Bosco:T128,128"))
	d.enter("Width", "4") // It is widened, as it would be when its file was read.
	kit.Equal(t, "rule", d.doc.Rule(), kit.Rule(t, "Bosco:T10,128"))
}

func TestEachNewPresetBringsAStartThatLives(t *testing.T) {
	for _, preset := range setup.Presets() {
		if preset.Rule.Family() != rule.Table && preset.Rule.Family() != rule.LargerThanLife {
			continue
		}
		d := open(t, "klein-glider")
		d.setup.ChoosePreset(preset)
		start := d.state()
		kit.Equal(t, "rule", start.Rule.Body(), preset.Rule.Body())
		d.goTo("23")
		d.arrive()
		earlier := d.world().Checksum()
		d.press("Space")
		kit.Equal(t, preset.Name+" still changes", d.world().Checksum() != earlier && d.population() > 0, true)
		d.press("Ctrl+Z", "Ctrl+Z")
		d.arrive()
		d.holds(kit.Load(t, "klein-glider"))
	}
}

func TestIconsShowCloseUpAndAlikeOnEachEngine(t *testing.T) {
	var pictures []string
	for _, engine := range []string{sim.CPU, sim.GPU, sim.Hash} {
		t.Run(engine, func(t *testing.T) {
			d := openOn(t, engine, desktop, "#CXRLE Pos=0,0\nx = 4, y = 1, rule = JvN29\nIJMpA!")
			d.enter("Zoom", "32")
			corner := func() patterns.Color {
				picture, err := d.world().Picture(d.camera.View(), d.picture.Style())
				kit.Must(t, err)
				if !d.settings.IconsHidden {
					pictures = append(pictures, string(picture.Pix))
				}
				return colorAt(picture, d.pixelOf(0, 0).Sub(d.camera.Canvas().Min).Sub(image.Pt(13, 13)))
			}
			kit.Equal(t, "beside an arrow", corner(), d.settings.ColorOf(d.doc.Rule(), 0))
			d.push("Icons")
			kit.Equal(t, "without icons", corner(), d.settings.ColorOf(d.doc.Rule(), 9))
		})
	}
	for i, picture := range pictures {
		kit.Equal(t, fmt.Sprint("picture ", i, " is like the first"), picture == pictures[0], true)
	}
}

func TestTrailsUnderIconsHaveTheirStatesColour(t *testing.T) {
	d := open(t, oneCell)
	d.drop("Ripen.rule", strings.Replace(ripen, "1,0,0,0,0,2", "1,0,0,0,0,0", 1)+"@ICONS\ncircles\n")
	d.press("T", "Space")
	withIcons := d.shown(0, 0)
	d.press("Ctrl+Z", "Shift+C", "Space")
	kit.Equal(t, "the trail", withIcons, d.shown(0, 0))
	kit.Equal(t, "it shows", withIcons != d.shown(1, 0), true)
}

func TestBrokenIconsDoNotStopARule(t *testing.T) {
	d := open(t, oneCell)
	d.drop("Ripen.rule", ripen+"@ICONS\nXPM\n\"7 7 2 1\"\n")
	d.says("runs without its icons")
	d.press("Space")
	kit.Equal(t, "the cell", d.shown(0, 0), 0xc80000)
}
