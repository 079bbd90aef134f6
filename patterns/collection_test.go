package patterns_test

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/engine/hash"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// collected is one of Golly's patterns.
type collected struct {
	source string // what lifegl opens
	pick   int
	file   string // what bgolly opens, which reads no archives
	rules  string // the folder in which bgolly finds its table
}

func gollysRules(t *testing.T) string { return filepath.Join(kit.GollyPattern(t, ""), "..", "Rules") }

func gollysCollection(t *testing.T) (all []collected) {
	for _, path := range kit.GollyFiles(t, "", ".rle", ".gz", ".lif", ".mc", ".mcl") {
		all = append(all, collected{source: path, file: path, rules: gollysRules(t)})
	}
	for _, path := range kit.GollyFiles(t, "", ".zip") {
		all = append(all, unpackPatterns(t, path)...)
	}
	return all
}

func unpackPatterns(t *testing.T, path string) (all []collected) {
	packed, err := zip.OpenReader(path)
	kit.Must(t, err)
	defer func() { kit.Must(t, packed.Close()) }()
	folder, rules := t.TempDir(), gollysRules(t)
	var files []string
	for _, entry := range packed.File {
		ending := filepath.Ext(entry.Name)
		if entry.FileInfo().IsDir() || strings.HasPrefix(entry.Name, "__") || ending == ".lua" || ending == ".ruel" {
			continue
		}
		data, err := fs.ReadFile(packed, entry.Name)
		kit.Must(t, err)
		file := filepath.Join(folder, filepath.Base(entry.Name))
		kit.Must(t, os.WriteFile(file, data, 0o600))
		if ending == ".rule" {
			rules = folder
		} else {
			files = append(files, file)
		}
	}
	for i, file := range files {
		all = append(all, collected{source: path, pick: i + 1, file: file, rules: rules})
	}
	return all
}

func algorithmOf(r rule.Rule, isMacrocell bool) string {
	switch {
	case r.Body() == "JvN29":
		return "JvN"
	case r.Family() == rule.Table || r.Family() == rule.History:
		return "RuleLoader"
	case r.Family() == rule.LargerThanLife:
		return "Larger than Life"
	case r.States() > 2:
		return "Generations"
	case isMacrocell:
		return "HashLife"
	}
	return "QuickLife"
}

// askGolly returns what bgolly makes of a file that holds p. A tree comes back as a tree, in its place.
func askGolly(t *testing.T, file, rules string, p *patterns.Pattern, generations int64) *patterns.Pattern {
	t.Helper()
	kit.NeedProgram(t, "bgolly")
	isMacrocell := strings.HasSuffix(strings.TrimSuffix(file, ".gz"), ".mc")
	flags := []string{"-a", algorithmOf(p.Rule, isMacrocell), "-s", rules + "/"}
	flags = append(flags, "-m", fmt.Sprint(p.Generation+generations))
	// RLE comes without a position, so the world is widened to hold the cells anywhere.
	options := patterns.ReadOptions{Rule: p.Rule.Body(), RuleFolders: &[]string{rules}, Trees: true}
	result := filepath.Join(t.TempDir(), "bgolly.rle")
	if p.Tree != nil {
		result = filepath.Join(t.TempDir(), "bgolly.mc")
	}
	output, err := exec.Command("bgolly", append(flags, "-q", "-q", "-o", result, file)...).CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly on %s: %v\n%s", file, err, output)
	}
	theirs, err := patterns.Load(result, options)
	kit.Must(t, err)
	return theirs.Pattern
}

// stepped runs a tree on the hash engine, and cells on the cpu engine.
func stepped(t *testing.T, p *patterns.Pattern, generations int64) *patterns.Pattern {
	t.Helper()
	if p.Tree != nil {
		w, err := hash.New(p, engine.Options{})
		kit.Must(t, err)
		defer w.Close()
		kit.Must(t, w.Step(context.Background(), generations))
		return w.Pattern()
	}
	w, err := engine.New(cpu.New(), p, engine.Options{})
	kit.Must(t, err)
	defer w.Close()
	kit.Must(t, w.Step(context.Background(), generations))
	later, err := w.Pattern()
	kit.Must(t, err)
	return later
}

// sameAsGolly compares trees by their nodes, which are equal only if every cell is.
func sameAsGolly(t *testing.T, ours, theirs *patterns.Pattern) {
	t.Helper()
	if ours.Tree == nil {
		kit.SameCells(t, kit.AtOrigin(ours.Cells), kit.AtOrigin(theirs.Cells))
		return
	}
	if theirs.Tree == nil { // it is too small to stay one
		kit.SameCells(t, ours.Tree.Cells(ours.Tree.Bounds()), theirs.Cells)
		return
	}
	nodes := func(p *patterns.Pattern) string {
		return written(t, "x.mc", &patterns.Pattern{Rule: ours.Rule, Tree: p.Tree})
	}
	kit.Equal(t, "the trees are equal", nodes(ours) == nodes(theirs), true)
}

func TestGollysWholeCollectionRunsAsInBgolly(t *testing.T) {
	const generations = 20
	all := gollysCollection(t)
	kit.Equal(t, "there are over 300 patterns", len(all) > 300, true)
	for _, c := range all {
		t.Run(filepath.Base(c.file), func(t *testing.T) {
			t.Parallel()
			file, err := patterns.Load(c.source, patterns.ReadOptions{Pick: c.pick, History: true, Trees: true})
			if errors.Is(err, errors.ErrUnsupported) && slices.ContainsFunc([]string{"Nobili32", "Hutton32"},
				func(name string) bool { return strings.Contains(err.Error(), `"`+name) }) {
				kit.Refuses(t, err, "table")
				return
			}
			kit.Must(t, err)
			ours := stepped(t, file.Pattern, generations)
			sameAsGolly(t, ours, askGolly(t, c.file, c.rules, file.Pattern, generations))

			saved := filepath.Join(t.TempDir(), "saved.rle")
			if ours.Tree != nil {
				saved = filepath.Join(t.TempDir(), "saved.mc")
			}
			_, err = patterns.Save(saved, ours)
			kit.Must(t, err)
			sameAsGolly(t, ours, askGolly(t, saved, c.rules, ours, 0))
		})
	}
}
