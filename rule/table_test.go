package rule_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// equalsGolly compares a soup after some generations. Golly gives no position.
func equalsGolly(t *testing.T, fails kit.T, r rule.Rule, density float64, flags ...string) {
	p := patterns.New(r)
	kit.Must(fails, cpuref.Fill(p, patterns.Soup{Area: patterns.Centered(48, 48), Density: density, Seed: 5}))
	if r.Family() == rule.History {
		kit.Mark(p)
	}
	path := filepath.Join(t.TempDir(), "start.rle")
	_, err := patterns.Save(path, p)
	kit.Must(fails, err)
	// Any rule with enough states will do to read the result.
	options := patterns.ReadOptions{Rule: "/2/256"}
	want, err := patterns.Load(asGenerations(t, kit.Bgolly(t, path, append(flags, "-m", "6")...)), options)
	kit.Must(fails, err)
	got, to := kit.After(fails, p, 6).Cells, want.Cells.Bounds()
	kit.SameCells(fails, got.Translated(to.X-got.Bounds().X, to.Y-got.Bounds().Y), want.Cells)
}

// asGenerations takes the rule out of an RLE file, so that no marks of History are dropped.
func asGenerations(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	kit.Must(t, err)
	_, runs, _ := strings.Cut(string(text), "\n")
	kit.Must(t, os.WriteFile(path, []byte("x = 0, y = 0\n"+runs), 0o644))
	return path
}

func TestAnyTableEqualsGollys(t *testing.T) {
	folder := t.TempDir()
	kit.Property(t, 120, func(drawn *rapid.T) {
		text := kit.DrawTableText(drawn)
		kit.Must(drawn, os.WriteFile(filepath.Join(folder, "Drawn.rule"), []byte(text), 0o644))
		r, err := rule.ParseTable("", text)
		kit.Must(drawn, err)
		equalsGolly(t, drawn, r, 0.6, "-a", "RuleLoader", "-s", folder+"/")
	})
}

func TestALooselyWrittenTableEqualsGollys(t *testing.T) {
	const text = "@RULE Loose\n@TABLE\nn_states: 3\nneighborhood: vonNeumann\nsymmetries: none\n" +
		"var a={2,1,1,0,}\nvar b=a\n  var c = {a,b}\n0, 1, a, b, c, 2; a birth\n2\ta\tb\tc\t0\t1// tabs\n" +
		"n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n1,2,a,1,b,0,\n"
	folder := t.TempDir()
	kit.Must(t, os.WriteFile(filepath.Join(folder, "Loose.rule"), []byte(text), 0o644))
	r, err := rule.ParseTable("", text)
	kit.Must(t, err)
	equalsGolly(t, t, r, 0.5, "-a", "RuleLoader", "-s", folder+"/")
}

func TestATableWithoutATreeEqualsGollys(t *testing.T) {
	folder, r := t.TempDir(), kit.IntricateTable(t)
	kit.Must(t, os.WriteFile(filepath.Join(folder, "Intricate.rule"), []byte(r.TableText()), 0o644))
	equalsGolly(t, t, r, 0.8, "-a", "RuleLoader", "-s", folder+"/")
}

func TestTheBuiltInRulesEqualGollys(t *testing.T) {
	byTable := []string{"-a", "RuleLoader", "-s", kit.GollyPattern(t, "../Rules") + "/"}
	for text, flags := range map[string][]string{
		"WireWorld": byTable, "Langtons-Ant": byTable, "LifeHistory": byTable, "JvN29": {"-a", "JvN"},
		"W30": nil, "W110": nil, "Bosco": {"-a", "Larger than Life"},
		"R3,C5,M0,S6..14,B7..12,NC": {"-a", "Larger than Life"},
	} {
		t.Run(text, func(t *testing.T) {
			for _, density := range []float64{0.2, 0.5, 1} {
				equalsGolly(t, t, kit.Rule(t, text), density, flags...)
			}
		})
	}
}

const head = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"

func TestMistakesInATableNameTheirLine(t *testing.T) {
	const tree = "@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n"
	for text, want := range map[string]string{
		head + "\n0,1,0,0,0,3":                   "line 7: there is no state 3",
		head + "0,1,0,0,1":                       "line 6: a transition here has 5 inputs",
		head + "0,x,0,0,0,1":                     `line 6: "x" is neither a state nor a variable`,
		head + "var a={1,2}\n0,1,0,0,0,a":        `line 7: the result "a" is a variable`,
		head + "var a={}":                        `line 6: the variable "a" has no states`,
		head + "010001\nn_states:4":              "line 7: n_states cannot change",
		strings.Replace(head, "3", "257", 1):     `line 3: "257" is not a number of states`,
		strings.Replace(head, "e4", "e8", 1):     `line 5: "rotate8" is no symmetry`,
		strings.Replace(head, "vonN", "tri", 1):  "line 4: the neighborhood",
		"@RULE Mine\n@TABLE\n0,1,0,0,0,1":        "line 3: a table begins with its n_states",
		"@RULE Mine\n@COLORS\n1 2 3 4":           "no @TABLE or @TREE",
		strings.Replace(head, "Mine", "../x", 1): "cannot be a rule's name",
		tree + "1 0 1\n2 0 1":                    `line 7: "1" is not an earlier node`,
		tree + "1 0 2":                           `line 6: "2" is not a state`,
		tree + "1 0 1\n2 0 0":                    "line 7: the last node must be the root",
	} {
		_, err := rule.ParseTable("", text)
		kit.Refuses(t, err, want)
	}
}

func TestATableThatExpandsTooFarIsRefused(t *testing.T) {
	text := "n_states:256\nneighborhood:Moore\nsymmetries:permute\n"
	for _, name := range "abcd" {
		text += fmt.Sprintf("var %c={%s}\n", name, strings.Trim(fmt.Sprint(allStates()), "[]"))
	}
	_, err := rule.ParseTable("Vast", text+"a,a,b,b,c,c,d,d,0,1")
	kit.Refuses(t, err, "line 8", "1,048,576 transitions")
}

func allStates() (states [256]int) {
	for i := range states {
		states[i] = i
	}
	return states
}

func TestATableIsKnownByItsTransitions(t *testing.T) {
	parse := func(text string) rule.Rule {
		r, err := rule.ParseTable("", text)
		kit.Must(t, err)
		return r
	}
	plain := parse(head + "0,1,0,0,0,2\n")
	kit.Equal(t, "the same text", parse(head+"0,1,0,0,0,2\n"), plain)
	kit.Equal(t, "its own text", parse(plain.TableText()), plain)
	respelt := parse("\ufeff" + strings.ReplaceAll(head+"# turned\n001002\n@COLORS\n1 9 8 7\n", "\n", "\r\n"))
	kit.Equal(t, "the identity of another spelling", respelt.Identity(), plain.Identity())
	kit.Equal(t, "its colour", respelt.State(1).Color, 0x090807)
	kit.Equal(t, "other transitions differ", parse(head+"0,1,0,0,0,1\n").Identity() != plain.Identity(), true)
}

func TestTablesAreLookedForInOrder(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	place := func(name string, files ...string) rule.Place {
		all := fstest.MapFS{}
		for i := 0; i < len(files); i += 2 {
			all[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
		}
		return rule.Place{Name: name, Files: all}
	}
	bare := head[len("@RULE Mine\n@TABLE\n"):]
	tables := rule.Tables{
		place("first", "My-own.table", bare+"010002", "B3_S23-x.rule", head, "Life.rule", head, "Bad.rule", head+"?"),
		place("second", "My-own.rule", head, "My-shared.rule", "@RULE My-shared\n@NAMES\n2 spark\n"),
	}
	r, err := tables.Override(rule.Life(), "My-own:T9", false)
	kit.Must(t, err)
	kit.Equal(t, "text", r.String(), "My-own:T9,9")
	kit.Equal(t, "the first's transition", r.Next(0, []uint8{0, 0, 1, 0}, 0), 2)
	kit.Equal(t, "the shared name", r.StateName(2), "spark")
	for text, want := range map[string]rule.Family{"B3/S23-x": rule.Table, "Life": rule.LifeLike} {
		r, err = tables.Override(r, text, false)
		kit.Must(t, err)
		kit.Equal(t, text, r.Family(), want)
	}
	_, err = tables.Override(r, "Bad", false)
	kit.Refuses(t, err, filepath.Join("first", "Bad.rule"), "line 6")
	_, err = tables.Override(r, "Nobili32", false)
	kit.Refuses(t, err, "needs a table file", "Nobili32.rule in first, or in second", ".golly")
	kit.Equal(t, "unsupported", errors.Is(err, errors.ErrUnsupported), true)
}

func FuzzParseTable(f *testing.F) {
	f.Add(head + "var a={1,2}\nvar b={a,0}\na,b,0,0,0,a\n010001\n@COLORS\n0 0 9 9 0 0\n@NAMES\n1 one")
	f.Add("num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := rule.ParseTable("Fuzzed", text)
		if err != nil {
			return
		}
		again, err := rule.ParseTable("", r.TableText())
		kit.Must(t, err)
		kit.Equal(t, "identity", again.Identity(), r.Identity())
		neighbours := make([]uint8, len(r.NeighbourOffsets()))
		kit.Equal(t, "the next state exists", int(r.Next(1, neighbours, 0)) < r.States(), true)
	})
}
