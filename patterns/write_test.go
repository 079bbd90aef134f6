package patterns_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func written(t kit.T, name string, p *patterns.Pattern) string {
	t.Helper()
	var out strings.Builder
	_, err := patterns.Write(&out, name, p)
	kit.Must(t, err)
	return out.String()
}

func samePattern(t kit.T, got, want *patterns.Pattern) {
	t.Helper()
	kit.SameCells(t, got.Cells, want.Cells)
	fields := func(p *patterns.Pattern) string {
		return fmt.Sprintf("%q %q %q %v %d %d %v",
			p.Name, p.Author, p.Comments, p.Rule, p.Generation, p.Seed, p.Colored)
	}
	kit.Equal(t, "fields", fields(got), fields(want))
}

func drawAnyPattern(t *rapid.T) *patterns.Pattern {
	kind := rapid.IntRange(0, 2).Draw(t, "kind")
	r := kit.DrawTwoState(t)
	if kind == 2 {
		r = kit.DrawThreeState(t)
	}
	p := kit.DrawPattern(t, r, kind == 1)
	words := rapid.StringMatching(`([\pL\d#!$=]{1,8} ){0,2}[\pL\d]`)
	p.Name = words.Draw(t, "name")
	p.Author = words.Draw(t, "author")
	p.Comments = rapid.SliceOfN(words, 0, 3).Draw(t, "comments")
	return p
}

func isSmall(p *patterns.Pattern) bool {
	box := p.Cells.Bounds()
	return box.Width < 1000 && box.Height < 1000
}

func TestWholeFormatsRoundTrip(t *testing.T) {
	kit.Property(t, 150, func(t *rapid.T) {
		p := drawAnyPattern(t)
		for _, name := range []string{"x.rle", "x.mc", "x.rle.gz", "X.MC.GZ", "x.png"} {
			if name != "x.png" || isSmall(p) {
				samePattern(t, kit.Parse(t, written(t, name, p)), p)
			}
		}
	})
}

func TestPlainFormatsKeepTheCellsAndSayWhatIsLost(t *testing.T) {
	kit.Property(t, 100, func(t *rapid.T) {
		p := drawAnyPattern(t)
		live := new(patterns.Grid)
		for at := range p.Cells.All() {
			live.Set(at.X, at.Y, patterns.Cell{State: 1})
		}
		kit.SameCells(t, kit.Parse(t, written(t, "x.lif", p)).Cells, live)
		if isSmall(p) {
			back := kit.Parse(t, written(t, "x.cells.gz", p))
			kit.SameCells(t, back.Cells, kit.AtOrigin(live))
			kit.Equal(t, "name and author", back.Name+back.Author, p.Name+p.Author)
		}
		warnings, err := patterns.Write(new(bytes.Buffer), "x.lif", p)
		kit.Must(t, err)
		said := strings.Join(warnings, "\n")
		kit.Equal(t, "a warning of colours", strings.Contains(said, "colours"), p.Colored)
		kit.Equal(t, "a warning of states", strings.Contains(said, "three states"), p.Rule.States() > 2)
		kit.Equal(t, "a warning of the rule", strings.Contains(said, p.Rule.String()), p.Rule.String() != "B3/S23")
	})
}

func TestEmptyPatternsRoundTrip(t *testing.T) {
	for _, name := range []string{"x.rle", "x.mc", "x.png", "x.cells", "x.lif"} {
		samePattern(t, kit.Parse(t, written(t, name, kit.Empty(t, "Life"))), kit.Empty(t, "Life"))
	}
}

func TestSavingInterruptsNoHistory(t *testing.T) {
	for _, c := range []struct {
		rule    string
		colored bool
	}{{"Life:T60,50", true}, {"epidemic:T60,50", false}} {
		p := kit.Empty(t, c.rule)
		p.Colored, p.Seed = c.colored, 99
		kit.Must(t, cpuref.Fill(p, patterns.Soup{Area: patterns.Centered(60, 50), Density: 0.4, RedShare: 0.1}))
		samePattern(t, kit.After(t, kit.Parse(t, written(t, "x.rle", kit.After(t, p, 40))), 60), kit.After(t, p, 100))
	}
}

// Every release must open these, and replay them the same. Version 2 is the PNG chunk's.
func TestSamplesOfEachVersion(t *testing.T) {
	for _, version := range []string{"version1", "version2"} {
		for _, row := range expectedRows(t, version) {
			p := kit.Load(t, filepath.Join("testdata", version, row[0]))
			later := kit.After(t, p, 20)
			got := fmt.Sprintf("%s %d %016x %016x", p.Rule, p.Generation, p.Cells.Checksum(), later.Cells.Checksum())
			kit.Equal(t, row[0], got, strings.Join(row[1:], " "))
		}
	}
}

func TestDamagedColorLines(t *testing.T) {
	lines := strings.SplitAfter(written(t, "x.rle", kit.Load(t, "color-soup")), "\n")
	for name, damage := range map[string]func([]string){
		"a lost line":    func(l []string) { l[20] = "" },
		"swapped lines":  func(l []string) { l[20], l[21] = l[21], l[20] },
		"a changed case": func(l []string) { l[20] = strings.ToLower(l[20]) },
		"an added cell":  func(l []string) { l[len(l)-2] = strings.Replace(l[len(l)-2], "!", "$o!", 1) },
	} {
		damaged := slices.Clone(lines)
		damage(damaged)
		_, err := read(strings.Join(damaged, ""), patterns.ReadOptions{})
		t.Run(name, func(t *testing.T) { kit.Refuses(t, err, "line ", "colour lines are damaged") })
	}
}

func TestRLELinesAreShort(t *testing.T) {
	for _, entry := range patterns.Library() {
		p := kit.Load(t, entry.Name)
		kit.Equal(t, "the description", strings.Join(p.Comments, " "), entry.Description)
		for line := range strings.Lines(written(t, "x.rle", p)) {
			if len(line) > 71 && !strings.HasPrefix(line, "x = ") {
				t.Fatalf("a line has %d characters: %s", len(line)-1, line)
			}
		}
	}
}

func TestFailedSaveKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "x.cells")
	kit.Must(t, os.WriteFile(path, []byte("old"), 0o600))
	_, err := patterns.Save(path, kit.Parse(t, "o999999999999bo!"))
	kit.Refuses(t, err, path, "use .rle")
	text, err := os.ReadFile(path)
	left, listErr := os.ReadDir(folder)
	kit.Must(t, errors.Join(err, listErr))
	kit.Equal(t, "content and files", fmt.Sprint(string(text), len(left)), "old1")
}

func TestForeignPNG(t *testing.T) {
	for _, background := range []color.Color{color.White, color.Black, color.Transparent} {
		picture := image.NewNRGBA(image.Rect(0, 0, 6, 5))
		draw.Draw(picture, picture.Rect, image.NewUniform(background), image.Point{}, draw.Src)
		picture.Set(2, 1, color.NRGBA{R: 200, G: 10, B: 30, A: 255})
		picture.Set(0, 0, color.NRGBA{B: 255, A: 255})
		var data strings.Builder
		kit.Must(t, png.Encode(&data, picture))

		plain := kit.Parse(t, data.String())
		kit.Equal(t, "cells", listCells(plain.Cells), "0,0 2,1")
		kit.Equal(t, "a plain cell", plain.Cells.At(2, 1), patterns.Cell{State: 1})
		colored, err := read(data.String(), patterns.ReadOptions{Color: new(patterns.DefaultColor)})
		kit.Must(t, err)
		kit.Equal(t, "a cell in colour", colored.Cells.At(2, 1), patterns.Cell{State: 1, Color: 0xc80a1e})
	}
}

func TestBgollyReadsWhatWeWrite(t *testing.T) {
	p := kit.Empty(t, "Life")
	p.Colored, p.Name, p.Author, p.Comments = true, "A name", "An author", []string{"A comment"}
	area := patterns.Rect{X: -70, Y: -3, Width: 150, Height: 90}
	kit.Must(t, cpuref.Fill(p, patterns.Soup{Area: area, Density: 0.02}))
	live := kit.AtOrigin(kit.Parse(t, written(t, "x.lif", p)).Cells)
	for _, name := range []string{"x.rle", "x.rle.gz", "x.cells", "x.lif", "x.mc", "x.mc.gz"} {
		path := filepath.Join(t.TempDir(), name)
		_, err := patterns.Save(path, p)
		kit.Must(t, err)
		kit.SameCells(t, kit.AtOrigin(kit.Load(t, kit.Bgolly(t, path, "-a", "HashLife", "-m", "0")).Cells), live)
	}
}
