package patterns_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// tableOf turns a lone cell in state 1 into the last state. Its text is full of what could pass for patterns.
func tableOf(name string, states int) string {
	return fmt.Sprintf(`@RULE %s

Try this, from <pre>the forum</pre>:  
[code]
x = 3, y = 1, rule = B3/S23
3o!
[/code]

@TABLE
#C lifegl/1 seed=9
n_states:%d
neighborhood:vonNeumann
symmetries:none
# x = 1, y = 1
1,0,0,0,0,%d
0,1,0,0,0,1

@ICONS
XPM
"7 7 2 1"
". c #000000"
"O c #FFFFFF"
%s# the end
`, name, states, states-1, strings.Repeat("\"..O.O..\"\n", 7))
}

const oddRLE = "x = 2, y = 1, rule = Odd\nAB!\n"

// withoutOwnRules hides the tables of whoever runs the test.
func withoutOwnRules(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
}

func fileOf(t *testing.T, folder, name, text string) string {
	path := filepath.Join(folder, name)
	kit.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestATableIsLookedForInOrder(t *testing.T) {
	withoutOwnRules(t)
	beside, first, second := t.TempDir(), t.TempDir(), t.TempDir()
	options := patterns.ReadOptions{RuleFolders: &[]string{first, second}}
	finds := func(where, text string, states int) {
		t.Helper()
		file, err := patterns.Load(fileOf(t, beside, "pattern", text), options)
		kit.Must(t, err)
		kit.Equal(t, "the states of the table "+where, file.Rule.States(), states)
		kit.Equal(t, "the second cell", file.Cells.At(1, 0).State, 2)
		warnsOf(t, where, file.Warnings)
	}
	_, err := patterns.Load(fileOf(t, beside, "pattern", archive(t, "p.rle", oddRLE)), options)
	kit.Refuses(t, err, "p.rle: line 1", "Odd.rule", "own text", "ZIP", beside, first, second)
	kit.Equal(t, "it is unsupported", errors.Is(err, errors.ErrUnsupported), true)

	fileOf(t, second, "Odd.rule", tableOf("Odd", 3))
	finds("in the second folder", oddRLE, 3)
	fileOf(t, first, "Odd.rule", tableOf("Odd", 4))
	finds("in the first folder", oddRLE, 4)
	fileOf(t, beside, "Odd.rule", tableOf("Odd", 5))
	finds("beside it", oddRLE, 5)
	finds("in its archive", archive(t, "a/p.rle", oddRLE, "b/c/Odd.rule", tableOf("Odd", 6)), 6)
	finds("in its folder of the archive",
		archive(t, "b/Odd.rule", tableOf("Odd", 6), "a/p.rle", oddRLE, "a/Odd.rule", tableOf("Odd", 7)), 7)
	finds("after it", archive(t, "p.rle", oddRLE+tableOf("Odd", 8), "Odd.rule", tableOf("Odd", 6)), 8)
	finds("after another", oddRLE+tableOf("Even", 8)+tableOf("Odd", 9), 9)
	finds("after macrocell", "[M2]\n#R Odd\n1 0 0 0 2\n2 0 1 0 0\n"+tableOf("Odd", 10), 10)
}

func TestANameInAPatternLeadsOutOfNoFolder(t *testing.T) {
	withoutOwnRules(t)
	outside := t.TempDir()
	inside := filepath.Join(outside, "inside")
	kit.Must(t, os.Mkdir(inside, 0o700))
	path := fileOf(t, outside, "Odd.rule", tableOf("Odd", 3))
	for _, name := range []string{
		"../Odd", `..\Odd`, "../Odd.rule", "x/../../Odd", path, filepath.Join(outside, "Odd"),
	} {
		_, err := patterns.Load(fileOf(t, inside, "p.rle", "x = 1, y = 1, rule = "+name+"\nA!"), patterns.ReadOptions{})
		kit.Refuses(t, err, "line 1")
	}
}

func TestATableInATextIsNeitherCommentsNorPatterns(t *testing.T) {
	table := tableOf("Odd", 3)
	bare, _, _ := strings.Cut(table, "@ICONS")
	want, err := rule.ParseTable("", table)
	kit.Must(t, err)
	for name, text := range map[string]string{
		"after":                oddRLE + table,
		"before":               table + oddRLE,
		"Windows":              strings.ReplaceAll(oddRLE+table, "\n", "\r\n"),
		"gzip":                 zipped(t, oddRLE+table),
		"a post":               "Mine:\n[code]" + table + "[/code]\nA find:\n[code]" + oddRLE + "[/code]",
		"Markdown":             "See\n```\n" + oddRLE + "```\nwith\n```\n" + table + "```\nThanks.",
		"a post without marks": "Mine:\nCode: Select all\n" + bare + "\nHere, see this:\nCode: Select all\n" + oddRLE,
		"a last word":          "Mine:\n" + oddRLE + bare + "Have fun!",
		"indented lines":       oddRLE + "  " + strings.ReplaceAll(table, "\n", "\n  "),
	} {
		t.Run(name, func(t *testing.T) {
			file, err := read(text, patterns.ReadOptions{})
			kit.Must(t, err)
			kit.Equal(t, "the rule", file.Rule.Identity(), want.Identity())
			kit.Equal(t, "the rest", fmt.Sprint(file.Comments, file.Choices, file.Warnings, file.Seed), "[] [] [] 1")
			kit.Equal(t, "the cells", listCells(file.Cells), "0,0 1,0")
		})
	}
}

func TestEachOfSeveralPatternsHasItsOwnTable(t *testing.T) {
	text := oddRLE + tableOf("Odd", 3) + "#CXRLE Pos=5,5\n#N Second\n" + oddRLE + oddRLE + tableOf("Odd", 4)
	for pick, want := range []string{"3  0,0 1,0", "3  0,0 1,0", "4 Second 5,5 6,5", "4  0,0 1,0"} {
		file, err := read(text, patterns.ReadOptions{Pick: pick})
		kit.Must(t, err)
		got := fmt.Sprintf("%d %s %s", file.Rule.States(), file.Name, listCells(file.Cells))
		kit.Equal(t, fmt.Sprint("pattern ", pick), got, want)
	}
}

func TestMistakesAboutTables(t *testing.T) {
	table := tableOf("Odd", 3)
	saved := written(t, "x.mc", kit.Parse(t, oddRLE+table))
	for text, words := range map[string][]string{
		table: {"line 1", "this is a rule table, not a pattern"},
		oddRLE + strings.Replace(table, "0,1,0,0,0,1", "0,1,0,0,1", 1): {"line 18"},
		"x = 1, y = 2, rule = Odd\nA$\nC!\n" + table:                   {"line 3", "state C (3) is not valid in Odd"},
		"[M2]\n#R Odd\n1 0 0 0 256\n" + table:                          {"line 3", "state 256 is not valid in Odd"},
		"x = 1, y = 1, rule = Odd:Q5\nA!\n" + table:                    {"line 1", `"Odd:Q5" has an unknown world`},
		strings.Replace(saved, "table=e", "table=", 1):                 {"the rule table's lines are damaged"},
		archive(t, "Odd.rule", table):                                  {"rule tables are not patterns"},
		oddRLE + "@RULE Odd\n" + strings.Repeat("\n", 1<<20):           {"longer than 64 MiB"},
	} {
		_, err := read(text, patterns.ReadOptions{})
		t.Run(words[len(words)-1], func(t *testing.T) { kit.Refuses(t, err, words...) })
	}
}

func TestAKnownNameKeepsItsMeaning(t *testing.T) {
	file, err := read("x = 1, y = 1, rule = WireWorld\nC!\n"+tableOf("WireWorld", 9), patterns.ReadOptions{})
	kit.Must(t, err)
	kit.Equal(t, "the rule", file.Rule, kit.Rule(t, "WireWorld"))
	warnsOf(t, "the table", file.Warnings, "at line 3 is not used")
	file, err = read("3o!\n"+tableOf("Odd", 9), patterns.ReadOptions{})
	kit.Must(t, err)
	warnsOf(t, "another rule's table", file.Warnings, "from line 2 on is not kept")
}

func TestASavedPatternCarriesItsTable(t *testing.T) {
	withoutOwnRules(t)
	for name, states := range map[string]int{"Odd": 256, "Two": 2, "WireWorld": 4, "B3/S23": 5, "LifeHistory": 7,
		"LifeSuper": 26, "Codd": 3, "B3/S23_more": 3, "Odd.rule": 3} {
		table, err := rule.ParseTable("", tableOf(name, states))
		kit.Must(t, err)
		for _, world := range []string{"", ":T300,20"} {
			p := everyState(t, fmt.Sprintf("/2/%d%s", states, world))
			table.World = p.Rule.World
			p.Rule, p.Comments = table, []string{"A comment"}
			for _, format := range []string{"x.rle", "x.mc", "x.rle.gz", "x.png"} {
				t.Run(name+world+format, func(t *testing.T) {
					back, err := read(written(t, format, p), patterns.ReadOptions{})
					kit.Must(t, err)
					samePattern(t, back.Pattern, p)
					kit.Equal(t, "the rule", back.Rule, p.Rule)
					warnsOf(t, format, back.Warnings)
				})
			}
		}
	}
	table := tableOf("Odd", 3)
	kit.Equal(t, "RLE", written(t, "x.rle", kit.Parse(t, oddRLE+table)), "#CXRLE Pos=0,0\n"+oddRLE+"\n"+table)
	kit.Equal(t, "a built-in table is written",
		strings.Contains(written(t, "x.rle", kit.Load(t, "wireworld")), "@RULE"), false)
}

func TestGollyRunsASavedTable(t *testing.T) {
	for _, states := range []int{2, 30} {
		folder := t.TempDir()
		table, err := rule.LoadTable(fileOf(t, folder, "Odd.rule", tableOf("Odd", states)))
		kit.Must(t, err)
		p := everyState(t, fmt.Sprintf("/2/%d", states))
		p.Rule = table
		for _, name := range []string{"x.rle", "x.mc"} {
			sameAsGolly(t, kit.After(t, p, 3), askGolly(t, fileOf(t, folder, name, written(t, name, p)), folder, p, 3))
		}
	}
}

func TestARuleOptionMayNameATable(t *testing.T) {
	withoutOwnRules(t)
	folder := t.TempDir()
	path := fileOf(t, folder, "Odd.rule", tableOf("Odd", 3))
	for text, want := range map[string]string{path: "Odd", path + ":T8,9": "Odd:T8,9", "Odd:P4": "Odd:P4,4"} {
		for _, source := range []string{"glider", fileOf(t, t.TempDir(), "p.rle", "x = 1, y = 1, rule = Lost\nB!")} {
			file, err := patterns.Load(source, patterns.ReadOptions{Rule: text, RuleFolders: &[]string{folder}})
			kit.Must(t, err)
			kit.Equal(t, source, file.Rule.String(), want)
		}
		r, err := patterns.OverrideRule(rule.Life(), text, false, []string{folder})
		kit.Must(t, err)
		kit.Equal(t, text, r.String(), want)
	}
	r, err := patterns.OverrideRule(kit.Rule(t, "Life:T5,6"), path, true, nil)
	kit.Must(t, err)
	kit.Equal(t, "in the same world", r.String(), "Odd:T5,6")
	_, err = read(gliderRLE, patterns.ReadOptions{Rule: filepath.Join(folder, "Lost.rule")})
	kit.Refuses(t, err, "Lost.rule", "not exist")
}

func TestAMacrocellFileUnderATableStaysATree(t *testing.T) {
	p := everyState(t, "/2/9")
	text := strings.Replace(written(t, "x.mc", p), "/2/9", "Odd", 1) + tableOf("Odd", 9)
	file, err := read(text, patterns.ReadOptions{Trees: true})
	kit.Must(t, err)
	kit.SameCells(t, file.Tree.Cells(file.Tree.Bounds()), p.Cells)
}

func TestMCellsOtherGames(t *testing.T) {
	const wires = "#RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3\n"
	mcell := func(settings string) string { return "#MCell 4.00\n#GAME " + settings + "#L AA\n" }
	for settings, want := range map[string]string{
		"Rules table\n" + wires: "WireWorld",
		"Rules table\n#GOLLY WireWorld\n" + wires + "#BOARD 9x8\n": "WireWorld:P9,8",
		"Larger than Life\n#RULE R2,C3,M1,S4..6,B5..5,NN\n":        "R2,C3,M1,S4..6,B5..5,NN",
	} {
		kit.Equal(t, settings, kit.Parse(t, mcell(settings)).Rule.String(), want)
	}
	for settings, game := range map[string]string{
		"Rules table\n" + strings.Replace(wires, "3,1,1", "3,1,3", 1): "Rules table",
		"Cyclic CA\n#RULE R1/T3/C3/NM\n":                              "Cyclic CA",
	} {
		_, err := read(mcell(settings), patterns.ReadOptions{})
		kit.Refuses(t, err, "line 2", game)
	}
}
