package patterns_test

import (
	"os"
	"strings"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

const row = "x = 3, y = 1, rule = B3/S23\n3o!"

func TestTextAfterRLEIsItsNotes(t *testing.T) {
	const two = row + "\nOne.\n\n#N Next\n#C Its own.\nx = 2, y = 1\n2o! Two.\n"
	for _, c := range []struct {
		text     string
		pick     int
		comments string
		warnings []string
	}{
		{text: row + "\n\n"},
		{text: row + "\n\x1a"},
		{text: row + "\n\x00\x00\x00\x00\nand more"},
		{text: "#C First.\n" + row + " Last.", comments: "First.|Last."},
		{text: row + "\r\n\r\n  a   “b”\r\n\r\n> 2²\r\n#C  c\r\n\r\n", comments: "  a   “b”||> 2²| c"},
		{text: "bo$2bo$3o!\nNo header.\nSee xq4_153.", comments: "No header.|See xq4_153."},
		{text: zipped(t, row+"\nPacked."), comments: "Packed."},
		{text: archive(t, "a.rle", row+"\nIn an archive."), comments: "In an archive."},
		{text: "A post.\n" + row + "\nIts signature."},
		{text: two, comments: "One."},
		{text: two, pick: 1, comments: "One."},
		{text: two, pick: 2, comments: "Its own.|Two."},
		{text: row + "\nText.\n@RULE Mine\nMore.\n", comments: "Text.", warnings: []string{"table from line 4"}},
	} {
		file, err := read(c.text, patterns.ReadOptions{Pick: c.pick})
		kit.Must(t, err)
		kit.Equal(t, c.text, strings.Join(file.Comments, "|"), c.comments)
		warnsOf(t, c.text, file.Warnings, c.warnings...)
	}
}

func TestNotesPastTheLimitsBringAWarning(t *testing.T) {
	for line, words := range map[string]string{"so\n": "is not kept", strings.Repeat("so ", 30) + "\n": "4 MiB"} {
		file, err := read(row+strings.Repeat(line, 110_000), patterns.ReadOptions{})
		kit.Must(t, err)
		warnsOf(t, line, file.Warnings, words)
	}
}

func TestTheTuringMachineKeepsItsExplanation(t *testing.T) {
	path := kit.GollyPattern(t, "Life/Signal-Circuitry/Turing-Machine-3-state.rle")
	text, err := os.ReadFile(path)
	kit.Must(t, err)
	_, explanation, _ := strings.Cut(string(text), "o!")
	kit.Equal(t, "it has one", strings.Count(explanation, "\n") > 20, true)
	saved := written(t, "x.rle", kit.Load(t, path))
	for line := range strings.Lines(explanation) {
		kit.Equal(t, line, strings.Contains(saved, strings.TrimRight(line, " \r\n")+"\n"), true)
	}
}

func TestCommentsAreWrittenAsTheyWereRead(t *testing.T) {
	script := `[[ LABEL 0 0 8 "` + strings.Repeat("a long   label ", 20) + `" ]]`
	for _, comments := range [][]string{{script, "", "  1\t2", " 10\t3"}, {"   all", "  indented"}} {
		p := kit.Parse(t, "#C "+strings.Join(comments, "\n#C ")+"\n"+row)
		for _, name := range []string{"x.rle", "x.mc", "x.cells", "x.png"} {
			again := kit.Parse(t, written(t, name, p))
			kit.Equal(t, name, strings.Join(again.Comments, "|"), strings.Join(comments, "|"))
		}
	}
	kit.Equal(t, "plaintext", strings.Join(kit.Parse(t, "! a\n!\n!  b\nOOO\n").Comments, "|"), "a|| b")
}

func TestTheLastOfSeveralHeadersCounts(t *testing.T) {
	const template, own = "x = 0, y = 0, rule = B2/S\n", "x = 3, y = 1, rule = B36/S23\n3o!\n"
	for _, text := range []string{
		template + own, template + "\n#N Row\n" + own, strings.TrimSpace(template) + " " + own,
		"A post:\n> " + template + "> " + strings.ReplaceAll(own, "\n3", "\n> 3"),
	} {
		file, err := read(text, patterns.ReadOptions{})
		kit.Must(t, err)
		kit.Equal(t, text, file.Rule.String(), "B36/S23")
		kit.SameCells(t, file.Cells, kit.Parse(t, row).Cells)
		warnsOf(t, text, file.Warnings, "second header")
	}
}

func TestXlifesLists(t *testing.T) {
	for _, text := range []string{
		"#R\n-1 0\n0 0\n1 0\n", "#N Row\n#A\n-1 0\n0 0\n1 0", "#R -1 5\n0 -5\n1 -5\n#R 0 0\n1 0\n",
		"Try this:\n#R\n-1 0\n0 0\n1 0\n",
	} {
		kit.SameCells(t, kit.Parse(t, text).Cells, kit.Parse(t, row).Cells.Translated(-1, 0))
	}
}
