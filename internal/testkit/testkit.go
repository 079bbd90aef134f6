// Package testkit is what the tests of several packages share.
package testkit

import (
	"strings"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/internal/app/celldiff"
	"github.com/lifegl/lifegl/patterns"
)

// T is the part of testing.T that rapid.T has too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must ends the test on an error.
func Must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// Refuses ends the test unless there is an error that holds all the words.
func Refuses(t T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", words)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Fatalf("got the error %q, want one with %q", err, word)
		}
	}
}

// Equal ends the test unless got is want.
func Equal[V comparable](t T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// SameCells ends the test unless the grids are equal cell for cell.
func SameCells(t T, got, want *patterns.Grid) {
	t.Helper()
	if d := celldiff.First(got, want); d != nil {
		t.Fatalf("%s", d)
	}
}

// Parse reads a pattern from text.
func Parse(t T, text string) *patterns.Pattern {
	t.Helper()
	file, err := patterns.Read(strings.NewReader(text), "test", patterns.ReadOptions{})
	Must(t, err)
	return file.Pattern
}

// Load reads a file or a built-in pattern.
func Load(t T, source string) *patterns.Pattern {
	t.Helper()
	file, err := patterns.Load(source, patterns.ReadOptions{})
	Must(t, err)
	return file.Pattern
}

// Empty returns an empty pattern under a rule.
func Empty(t T, rule string) *patterns.Pattern {
	t.Helper()
	text := strings.NewReader("x = 0, y = 0, rule = " + rule + "\n!")
	file, err := patterns.Read(text, "test", patterns.ReadOptions{History: true})
	Must(t, err)
	return file.Pattern
}

// After returns what cpuref makes of a pattern.
func After(t T, p *patterns.Pattern, generations int64) *patterns.Pattern {
	t.Helper()
	later, err := cpuref.Step(p, generations)
	Must(t, err)
	return later
}

// AtOrigin moves a grid's bounding box to (0, 0).
func AtOrigin(g *patterns.Grid) *patterns.Grid {
	bounds := g.Bounds()
	return g.Translated(-bounds.X, -bounds.Y)
}
