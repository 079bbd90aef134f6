// Package sums counts large neighbourhoods, with a table of the live cells above and to the left of each cell. A
// rectangle's count is then four entries, whatever its size, and a round neighbourhood is a stack of rectangles.
// Entries overflow, but that cancels in a count. vector.go and plain.go are twins.
package sums

import (
	"slices"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/machine"
)

// Rule is a rule that is ready to run. Threads may share it.
type Rule struct {
	// Margin is the columns of Alive on each side of a region. It is whole words, and more than the range.
	Margin int

	reach  int
	bands  []automaton.Band
	spans  []automaton.Span // those of birth, and then those of survival
	births int
	stride int    // the bytes of a bitmap's row
	loops  *loops // or nil, where there is no machine code
}

// New prepares a rule for regions of up to so many columns.
func New(ranged *automaton.Ranged, widest int, target machine.Target) *Rule {
	r := &Rule{
		Margin: roundUp(ranged.Range()+1, 64),
		reach:  ranged.Range(), bands: ranged.Bands(),
		spans: slices.Concat(ranged.Birth, ranged.SurvivalWithMiddle()), births: len(ranged.Birth),
	}
	r.stride = roundUp((widest+2*r.Margin)/8, machine.WidestVector)
	r.loops = r.compile(ranged, target)
	return r
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Region is one thread's memory for a rectangle of cells.
type Region struct {
	// Alive has the cells in state 1. It begins the range above the rectangle, and the margin to its left.
	Alive Bitmap
	// Born and Survives say where the count is one of the rule's.
	Born, Survives Bitmap

	width, height int
	vector        vectorScratch
	plain         plainScratch
}

// Begin readies a region, in which no cell is alive yet. Its width must be whole words.
func (r *Rule) Begin(g *Region, width, height int) {
	g.width, g.height = width, height
	g.Alive.reset(r.stride, height+2*r.reach)
	g.Born.reset(r.stride, height)
	g.Survives.reset(r.stride, height)
}

// tableRows is how many are kept: those that one neighbourhood spans.
func (r *Rule) tableRows() int { return 2*r.reach + 2 }

// rowCounter is a way of keeping the table. Row y of that has the live cells above row y of Alive.
type rowCounter interface {
	// addRow makes row y+1 of the table.
	addRow(y int)
	// count counts the neighbourhoods that begin in a row of Alive.
	count(top int)
	// mark sets the cells of a row whose counts are in a span.
	mark(row []byte, span int)
}

// Count fills in Born and Survives.
func (r *Rule) Count(g *Region) {
	var counter rowCounter
	if r.loops != nil {
		counter = g.vector.start(r, g)
	} else {
		counter = g.plain.start(r, g)
	}
	for y := range 2 * r.reach {
		counter.addRow(y)
	}
	for y := range g.height {
		counter.addRow(y + 2*r.reach)
		counter.count(y)
		for span := range r.births {
			counter.mark(g.Born.From(0, y), span)
		}
		for span := r.births; span < len(r.spans); span++ {
			counter.mark(g.Survives.From(0, y), span)
		}
	}
}
