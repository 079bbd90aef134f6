package patterns_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// mapRule has the letters of both cases, the / and the + that MAP rules may have.
const mapRule = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAA/+AAAA"

var families = []string{
	"B3/S2-i34q", mapRule, "B2/S34H", "B13/S012V", "B026/S1", "/2/3", "345/2/4", "2-i3/2a3/7", "34/2/26H", "23/3/256",
	"B3/S23:T30+5,20", "B3/S23:K30*,20", "B3/S23:K30*+1,20", "B3/S23:C30,20", "345/2/4:S30",
	"W110", "WireWorld", "Langtons-Ant:T40,30", "JvN29", "R3,C5,M1,S4..9,B3..6,NN", "R2,C0,M0,S3..9,B5..7,NC:T30,20",
}

// everyState returns cells in each of a rule's states, in runs of one to three.
func everyState(t testing.TB, rule string) *patterns.Pattern {
	p := kit.Empty(t, rule)
	area := patterns.Rect{X: -70, Y: -9, Width: 90, Height: 18}.Intersect(patterns.Extent(p.Rule.World))
	for i := range area.Width * area.Height {
		x, y := i%area.Width, i/area.Width
		state := uint8((i*5/9 + y) % int64(p.Rule.States()))
		p.Cells.Set(area.X+x, area.Y+y, patterns.Cell{State: state})
	}
	return p
}

func TestWholeFormatsHoldEveryFamily(t *testing.T) {
	for _, rule := range families {
		p := everyState(t, rule)
		p.Generation = 7
		for _, name := range []string{"x.rle", "x.mc", "x.rle.gz", "x.png"} {
			t.Run(rule+name, func(t *testing.T) { samePattern(t, kit.Parse(t, written(t, name, p)), p) })
		}
	}
}

func TestARuleWithCommasIsReadWhole(t *testing.T) {
	for _, rule := range []string{
		"R2,C2,S5-6,8,B6,10,NN", "R2,C2,S,B", "R2,C2,S5,B3:T9,8", "R5,C0,M1,S34..58,B34..45,NM",
	} {
		for _, text := range []string{
			"x = 1, y = 1, rule = %s\no!", "See x = 1, y = 1, rule = %s o!", "x = 1, y = 1, rule =\n%s\no!",
			"x = 1, y = 1, rule = %s, skip = 2\no!", "#r %s\no!", "Rule: %s\n.O\nOO",
			"[M2]\n#R %s\n$$$$*$\n4 0 0 0 0\n",
		} {
			text = fmt.Sprintf(text, rule)
			kit.Equal(t, text, kit.Parse(t, text).Rule, kit.Rule(t, rule))
		}
	}
}

func TestOtherFormatsSayWhatBecomesOfStates(t *testing.T) {
	p := kit.Parse(t, "x = 3, y = 1, rule = 23/3/256\nApAyO!")
	kit.Equal(t, "csv", written(t, "x.csv", p), "x,y,state\n0,0,1\n1,0,25\n2,0,255\n")
	for _, name := range []string{"x.cells", "x.lif"} {
		warnings, err := patterns.Write(io.Discard, name, p)
		kit.Must(t, err)
		warnsOf(t, name, warnings, "the rule 23/3/256", "256 states")
	}
}

func TestAFutureFamilysStatesAreNotCalledDying(t *testing.T) {
	p := patterns.New(kit.Conveyor)
	p.Cells.Set(0, 0, patterns.Cell{State: 4})
	warnings, err := patterns.Write(io.Discard, "x.cells", p)
	kit.Must(t, err)
	warnsOf(t, "x.cells", warnings, "the rule Conveyor", "5 states, so every state but 0 is written as alive")
}

func TestStatesThatTheRuleLacksAreRefused(t *testing.T) {
	for _, text := range []string{
		"x = 1, y = 1, rule = /2/3\nC!",
		"x = 1, y = 1, rule = /2/256\nyP!",
		"[M2]\n#R /2/3\n1 0 3 0 0\n",
		"#MCell\n#GAME Generations\n#RULE /2/26\n#L aB",
	} {
		_, err := read(text, patterns.ReadOptions{})
		kit.Refuses(t, err, "line ", "whose last state is")
	}
	p := kit.Empty(t, "345/2/4")
	p.Cells.Set(0, 0, patterns.Cell{State: 4})
	kit.Refuses(t, p.Validate(), "state 4")
}

func TestRulesKeepTheirCase(t *testing.T) {
	for _, text := range []string{
		"#r" + mapRule + "\no!",
		"xs1_1/" + mapRule,
		"Try `x = 1, y = 1, rule = " + mapRule + "== o!`",
		"[M2]\n#R " + mapRule + "\n*$\n4 1 0 0 0\n",
	} {
		reads(t, text, mapRule+" 0,0")
	}
}

func TestB0OnAFiniteWorldWarns(t *testing.T) {
	for rule, words := range map[string][]string{
		"B026/S1:T8,8": {"Golly shows other cells"}, "B026/S1": nil, "B26/S1:T8,8": nil,
	} {
		file, err := read("x = 1, y = 1, rule = "+rule+"\no!", patterns.ReadOptions{})
		kit.Must(t, err)
		warnsOf(t, rule, file.Warnings, words...)
	}
}

// gollyAfter returns what bgolly makes of a file after some generations, at the origin.
func gollyAfter(t *testing.T, path string, p *patterns.Pattern, generations int64) *patterns.Grid {
	t.Helper()
	return kit.AtOrigin(askGolly(t, path, gollysRules(t), p, generations).Cells)
}

// Stepping shows that Golly has also understood the rule, the world and the place in it.
func TestGollyRunsEveryFamilyAsItIsSaved(t *testing.T) {
	for _, rule := range families {
		p := everyState(t, rule)
		for _, name := range []string{"x.rle", "x.mc"} {
			if name == "x.mc" && (rule == "B026/S1" || rule[0] == 'R') {
				continue // Golly has no trees under B0 or Larger than Life
			}
			t.Run(rule+name, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), name)
				_, err := patterns.Save(path, p)
				kit.Must(t, err)
				kit.SameCells(t, gollyAfter(t, path, p, 0), kit.AtOrigin(p.Cells))
				// Golly 3.3 steps this lopsided rule wrongly from any macrocell file, its own too.
				if name == "x.rle" || rule != mapRule {
					kit.SameCells(t, gollyAfter(t, path, p, 4), kit.AtOrigin(kit.After(t, p, 4).Cells))
				}
			})
		}
	}
}

func TestMCellBoardsAreAsInGolly(t *testing.T) {
	for _, settings := range []string{
		"#BOARD 5x5\n#WRAP 0", "#BOARD 6x5\n#WRAP 0", "#BOARD 5x6\n#WRAP 0", "#BOARD 7x4\n#WRAP 0",
		"#BOARD 6x6\n#WRAP 1",
	} {
		for _, rest := range []string{
			"#GAME Life\n#RULE 23/3\n%s\n#L A$AAAA$A\n", "#GAME Generations\n#RULE 23/2/256\n%s\n#L AaB$jOA$.AA\n",
		} {
			path := filepath.Join(t.TempDir(), "x.mcl")
			kit.Must(t, os.WriteFile(path, fmt.Appendf(nil, "#MCell 4.00\n"+rest, settings), 0o600))
			p := kit.Load(t, path)
			t.Log(settings, rest)
			kit.SameCells(t, gollyAfter(t, path, p, 3), kit.AtOrigin(kit.After(t, p, 3).Cells))
		}
	}
}
