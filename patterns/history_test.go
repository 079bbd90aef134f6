package patterns_test

import (
	"fmt"
	"io"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func withMarks(t *testing.T, text string, options patterns.ReadOptions) *patterns.File {
	t.Helper()
	options.History = true
	file, err := read(text, options)
	kit.Must(t, err)
	return file
}

// markedAndLive returns a pattern with every state of History, and its live cells.
func markedAndLive(t *testing.T) (marked, live *patterns.Pattern) {
	marked, live = everyState(t, "/2/7"), kit.Empty(t, "B36/S23")
	marked.Rule = kit.Rule(t, "B36/S23History")
	for at, cell := range marked.Cells.All() {
		live.Cells.Set(at.X, at.Y, patterns.Cell{State: cell.State % 2})
	}
	marked.Cells.Set(200, -300, patterns.Cell{State: 4})
	return marked, live
}

func TestMarksAreKeptOnlyIfAsked(t *testing.T) {
	marked, live := markedAndLive(t)
	samePattern(t, marked.WithoutHistory(), live)
	for _, name := range []string{"x.rle", "x.mc", "x.png"} {
		t.Run(name, func(t *testing.T) {
			text := written(t, name, marked)
			kept := withMarks(t, text, patterns.ReadOptions{})
			samePattern(t, kept.Pattern, marked)
			warnsOf(t, "kept", kept.Warnings)

			plain, err := read(text, patterns.ReadOptions{})
			kit.Must(t, err)
			samePattern(t, plain.Pattern, live)
			warnsOf(t, "dropped", plain.Warnings, "history marks of B36/S23History are dropped", "state 6")

			samePattern(t, withMarks(t, text, patterns.ReadOptions{Rule: "HighLife"}).Pattern, live)
			kit.SameCells(t, withMarks(t, text, patterns.ReadOptions{Rule: "History"}).Cells, marked.Cells)
			colored := withMarks(t, text, patterns.ReadOptions{Color: new(patterns.DefaultColor)})
			kit.Must(t, colored.Validate())
			kit.Equal(t, "in colour", listCells(colored.Cells), listCells(live.Cells))
		})
	}
}

func TestATreeKeepsAndDropsMarks(t *testing.T) {
	marked, live := markedAndLive(t)
	p := withMarks(t, written(t, "x.mc", marked), patterns.ReadOptions{Trees: true}).Pattern
	kit.SameCells(t, p.Tree.Cells(p.Tree.Bounds()), marked.Cells)
	kit.Equal(t, "Life 1.06", written(t, "x.lif", p), written(t, "x.lif", live))
	p = p.WithoutHistory()
	kit.Equal(t, "the bounds", p.Tree.Bounds(), live.Cells.Bounds())
	samePattern(t, kit.Parse(t, written(t, "x.mc", p)), live)
}

func TestATreeDropsAVastEnvelopeAtOnce(t *testing.T) {
	text := "[M2]\n#R LifeHistory\n1 2 2 2 2\n"
	for level := 2; level <= 50; level++ {
		text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-1)
	}
	p := withMarks(t, text, patterns.ReadOptions{Trees: true}).Pattern
	kit.Equal(t, "the envelope's width", p.Tree.Bounds().Width, 1<<50)
	kit.Equal(t, "the live cells' bounds", p.WithoutHistory().Tree.Bounds(), patterns.Rect{})
}

func TestFormatsWithoutStatesHaveTheLiveCells(t *testing.T) {
	marked, live := markedAndLive(t)
	for _, name := range []string{"x.cells", "x.lif", "x.npy"} {
		kit.Equal(t, name, written(t, name, marked), written(t, name, live))
	}
	p := withMarks(t, "x = 3, y = 1, rule = LifeHistory\nCDF!", patterns.ReadOptions{}).Pattern
	warnings, err := patterns.Write(io.Discard, "x.lif", p)
	kit.Must(t, err)
	warnsOf(t, "x.lif", warnings, "the history marks")
	kit.Equal(t, "CSV", written(t, "x.csv", p), "x,y,state\n0,0,3\n1,0,4\n2,0,6\n")
}

func TestMarksThatNoRuleHasAreDropped(t *testing.T) {
	for text, want := range map[string]string{"LifeSuper": "B3/S23", "B02/S1History": "B02/S1"} {
		file := withMarks(t, "x = 3, y = 1, rule = "+text+"\nCDE!", patterns.ReadOptions{})
		kit.Equal(t, text, file.Rule.String()+" "+listCells(file.Cells), want+" 0,0 2,0")
	}
}

func TestMarksDoNotMoveTheLiveCellsInANewWorld(t *testing.T) {
	const text = "x = 12, y = 1, rule = LifeHistory\n3A9B!"
	plain, err := read(text, patterns.ReadOptions{Rule: ":T6"})
	kit.Must(t, err)
	kept := withMarks(t, text, patterns.ReadOptions{Rule: ":T6"})
	samePattern(t, kept.WithoutHistory(), plain.Pattern)
	kit.Equal(t, "cells and marks", listCells(kept.Cells), "-1,0 0,0 1,0 2,0")
	warnsOf(t, "marks", kept.Warnings, "outside the world are dropped (8 in all)")
}
