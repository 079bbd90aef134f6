package patterns_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/internal/base/remedy"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// archive packs names and contents, given in turn.
func archive(t testing.TB, files ...string) string {
	var packed strings.Builder
	packer := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		entry, err := packer.Create(files[i])
		kit.Must(t, err)
		_, err = io.WriteString(entry, files[i+1])
		kit.Must(t, err)
	}
	kit.Must(t, packer.Close())
	return packed.String()
}

func choicesOf(t *testing.T, text string) []string {
	t.Helper()
	_, err := read(text, patterns.ReadOptions{})
	several, ok := errors.AsType[*patterns.SeveralError](err)
	if !ok || !errors.Is(err, remedy.PickPattern) {
		t.Fatalf("got the error %v, want one of several patterns", err)
	}
	return several.Choices
}

func TestEachOfSeveralPatternsCanBePicked(t *testing.T) {
	parts := []string{
		gliderRLE, "x = 1, y = 1, rule = Marmalade\no!\n", blinkerRLE,
		"[M2]\n**$\n4 0 0 0 1\n", "xs4_33\n", "!Name: Tub\n.O\nO.O\n.O\n",
	}
	var files []string
	for i, part := range parts {
		files = append(files, fmt.Sprint("f", i), part)
	}
	post := "Some finds:\n" + strings.Join(parts, "\nAnd then:\n")
	for text, places := range map[string][]string{
		post:                 {"line 2", "line 6", "line 11", "line 15", "line 20", "line 24"},
		archive(t, files...): {"f0", "f1: line 1", "f2", "f3", "f4", "f5"},
	} {
		choices := choicesOf(t, text)
		warnsOf(t, "places", choices, places...)
		warnsOf(t, "descriptions", choices, "3x3, rle, B3/S23", "Marmalade", "Blinker, 3x1, rle, B36/S23", "macrocell",
			"xs4_33", "Tub")
		for i, part := range parts {
			got, err := read(text, patterns.ReadOptions{Pick: i + 1})
			if i == 1 {
				kit.Refuses(t, err, "Marmalade")
				continue
			}
			kit.Must(t, err)
			samePattern(t, got.Pattern, kit.Parse(t, part))
		}
		_, err := read(text, patterns.ReadOptions{Pick: 7})
		kit.Refuses(t, err, "no pattern 7", "holds 6")
	}
	kit.Equal(t, "in one line", len(choicesOf(t, "Both 2o$2o! and bo$2bo$3o! are common.")), 2)
	kit.Equal(t, "a list of codes", len(choicesOf(t, "xs4_33\nxp2_7\nxq4_153\n")), 3)
	kit.Equal(t, "a lexicon", len(choicesOf(t, ":block:\n\t**\n\t**\n:boat:\n\t**.\n\t*.*\n\t.*.\n")), 2)
}

func TestAPatternFileOpensWhateverFollowsIt(t *testing.T) {
	file, err := read(gliderRLE+blinkerRLE+"x = 1, y = 1\n?!", patterns.ReadOptions{})
	kit.Must(t, err)
	kit.Equal(t, "cells", listCells(file.Cells), gliderCells)
	warnsOf(t, "choices", file.Choices, "line 1", "Blinker", "'?'")
	reads(t, gliderRLE+strings.Repeat("More words.\n", 1<<20)+blinkerRLE, "B3/S23 "+gliderCells)
}

func TestOnlyThePickedPatternIsBuilt(t *testing.T) {
	text := "Two:\nx = 0, y = 0\n" + strings.Repeat("o999b", 999) + "!\n" + gliderRLE
	file, err := read(text, patterns.ReadOptions{Pick: 2, MaxMemory: 16 << 10})
	kit.Must(t, err)
	kit.Equal(t, "cells", listCells(file.Cells), gliderCells)
	_, err = read(text, patterns.ReadOptions{Pick: 1, MaxMemory: 16 << 10})
	kit.Refuses(t, err, "memory budget")
}

func TestAnArchivesOnePatternOpens(t *testing.T) {
	picture := written(t, "x.png", kit.Parse(t, gliderRLE))
	for _, text := range []string{
		archive(t, "readme.txt", "It is like\n"+blinkerRLE, "a.rle", gliderRLE, "run.lua", blinkerRLE,
			"__MACOSX/._a.rle", "o!", "empty/", ""),
		archive(t, "post.html", "<pre>"+gliderRLE+"</pre>"),
		archive(t, "../a.rle.gz", zipped(t, gliderRLE), "more.zip", archive(t, "b.rle", blinkerRLE)),
		archive(t, "a.png", picture),
		zipped(t, archive(t, "a.rle", gliderRLE)),
	} {
		reads(t, text, "B3/S23 "+gliderCells)
	}
}

func TestBadArchives(t *testing.T) {
	whole := archive(t, "a.rle", gliderRLE)
	index := strings.Index(whole, "PK\x01\x02")
	changed := func(at int, bits byte) string { return whole[:at] + string([]byte{whole[at] ^ bits}) + whole[at+1:] }
	megabyte := "x = 1, y = 1\n" + strings.Repeat(" \n", 1<<19) + "o!"
	for text, cause := range map[string]string{
		whole[:len(whole)-30]:                         "truncated",
		changed(index+16, 1):                          "a.rle: the ZIP data is damaged",
		changed(index+8, 1):                           "encrypted",
		changed(index+10, 4):                          "Deflate",
		archive(t):                                    "no pattern",
		archive(t, "a.txt", "Hello"):                  "no pattern",
		archive(t, "a.rle", "x = 1, y = 1\n?!"):       "a.rle: line 2",
		archive(t, "a", strings.Repeat("\n", 16<<20)): "memory budget of 2 MiB",
		archive(t, "a", megabyte, "b", megabyte, "c", megabyte, "d", megabyte): "memory budget of 2 MiB",
	} {
		_, err := read(text, patterns.ReadOptions{MaxMemory: 2 << 20})
		t.Run(cause, func(t *testing.T) { kit.Refuses(t, err, cause) })
	}
	pipe := io.MultiReader(strings.NewReader(whole), strings.NewReader(megabyte))
	_, err := patterns.Read(pipe, "a pipe", patterns.ReadOptions{MaxMemory: 1 << 18})
	kit.Refuses(t, err, "memory budget")
}

func TestAnArchiveOfScriptsSaysSo(t *testing.T) {
	_, err := read(archive(t, "make.lua", "g.putcells(g.parse('3o!'))"), patterns.ReadOptions{})
	kit.Refuses(t, err, "scripts")
}
