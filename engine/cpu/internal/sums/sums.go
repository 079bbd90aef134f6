// Package sums counts large neighbourhoods, with a table of the live cells above and to the left of each cell. A
// rectangle's count is then four entries, whatever its size, and a round neighbourhood is a stack of rectangles.
//
// A word of the table holds the entries of several cells, which lie in bands of rows far apart. Entries overflow
// into each other, but all the arithmetic is linear, so that cancels in any count that fits its own lane.
package sums

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// Rule is a rule that is ready to run. Threads may share it.
type Rule struct {
	reach           int
	bands           []automaton.Band
	birth, survival []automaton.Span
	// A word has so many lanes of so many bits. The top bit of each is spare, for comparing.
	lanes, laneBits int
	ones            uint64 // has the lowest bit of each
}

// New prepares a rule.
func New(r *automaton.Ranged) *Rule {
	laneBits := r.LaneBits()
	return &Rule{
		reach: r.Range(), bands: r.Bands(), birth: r.Birth, survival: r.SurvivalWithMiddle(),
		lanes: 64 / laneBits, laneBits: laneBits, ones: math.MaxUint64 / (1<<laneBits - 1),
	}
}

// Region is one thread's memory for a rectangle of cells.
type Region struct {
	// Alive has the cells in state 1, and begins the range above and to the left of the rectangle.
	Alive Bitmap
	// Born and Survives say where the count is one of the rule's.
	Born, Survives Bitmap

	width, bandHeight int // the width is rounded up to whole words
	table             []uint64
	tableWidth        int
	counts, packed    []uint64
}

// Begin readies a region, in which no cell is alive yet.
func (r *Rule) Begin(g *Region, width, height int) {
	g.width, g.bandHeight = (width+63)&^63, (height+r.lanes-1)/r.lanes
	g.tableWidth = (g.width+2*r.reach+63)&^63 + 1
	height = g.bandHeight * r.lanes
	g.Alive.reset(g.tableWidth, height+2*r.reach)
	g.Born.reset(g.width, height)
	g.Survives.reset(g.width, height)
	g.table = sized(g.table, r.tableRows()*g.tableWidth)
	g.counts = sized(g.counts, g.width)
	g.packed = sized(g.packed, g.tableWidth/r.laneBits)
}

func sized(words []uint64, n int) []uint64 { return slices.Grow(words[:0], n)[:n] }

// tableRows is how many are kept: those that one neighbourhood spans.
func (r *Rule) tableRows() int { return 2*r.reach + 2 }

// tableRow has the live cells above row y of Alive, and to the left of each column.
func (r *Rule) tableRow(g *Region, y int) []uint64 {
	return g.table[y%r.tableRows()*g.tableWidth:][:g.tableWidth]
}

// Count fills in Born and Survives.
func (r *Rule) Count(g *Region) {
	clear(r.tableRow(g, 0))
	for y := range g.bandHeight + 2*r.reach {
		r.pack(g, y)
		r.sumRow(r.tableRow(g, y+1), r.tableRow(g, y), g.packed)
		if top := y - 2*r.reach; top >= 0 {
			r.countRow(g, top)
			r.compare(g, &g.Born, top, r.birth)
			r.compare(g, &g.Survives, top, r.survival)
		}
	}
}

// pack takes a row from each band. A word then has as many columns as a lane has bits.
func (r *Rule) pack(g *Region, y int) {
	clear(g.packed)
	laneBytes, mask := r.laneBits/8, uint64(1)<<r.laneBits-1
	for lane := range r.lanes {
		row, shift := g.Alive.row(lane*g.bandHeight+y), uint(lane*r.laneBits)%64
		for i := range g.packed {
			g.packed[i] |= binary.LittleEndian.Uint64(row[i*laneBytes:]) & mask << shift
		}
	}
}

func (r *Rule) sumRow(row, above, packed []uint64) {
	row[0] = 0
	row, above = row[1:], above[1:]
	ones, sum := r.ones, uint64(0)
	for _, cells := range packed {
		for range r.laneBits / 8 {
			to, from := (*[8]uint64)(row), (*[8]uint64)(above)
			for i := 0; i < 8; i += 4 {
				sum += cells & ones
				to[i] = from[i] + sum
				sum += cells >> 1 & ones
				to[i+1] = from[i+1] + sum
				sum += cells >> 2 & ones
				to[i+2] = from[i+2] + sum
				sum += cells >> 3 & ones
				to[i+3] = from[i+3] + sum
				cells >>= 4
			}
			row, above = row[8:], above[8:]
		}
	}
}

// countRow counts the neighbourhoods whose first row is top.
func (r *Rule) countRow(g *Region, top int) {
	counts := g.counts
	clear(counts)
	for _, band := range r.bands {
		upper, lower := r.tableRow(g, top+r.reach+band.Top), r.tableRow(g, top+r.reach+band.Bottom+1)
		left, right := r.reach-band.Reach, r.reach+band.Reach+1
		addRectangles(counts, upper[left:], upper[right:], lower[left:], lower[right:])
	}
}

func addRectangles(counts, upperLeft, upperRight, lowerLeft, lowerRight []uint64) {
	n := len(counts)
	upperLeft, upperRight, lowerLeft, lowerRight = upperLeft[:n], upperRight[:n], lowerLeft[:n], lowerRight[:n]
	for i := 0; i < n-1; i += 2 {
		counts[i] += lowerRight[i] - lowerLeft[i] - upperRight[i] + upperLeft[i]
		counts[i+1] += lowerRight[i+1] - lowerLeft[i+1] - upperRight[i+1] + upperLeft[i+1]
	}
}

// compare sets a row of each band, where the count is in one of the spans.
func (r *Rule) compare(g *Region, into *Bitmap, y int, spans []automaton.Span) {
	packed := g.packed[:g.width/r.laneBits]
	clear(packed)
	for _, span := range spans {
		r.markWithin(packed, g.counts, span)
	}
	laneBytes := r.laneBits / 8
	for lane := range r.lanes {
		row, shift := into.row(lane*g.bandHeight+y), uint(lane*r.laneBits)%64
		for i, cells := range packed {
			binary.LittleEndian.PutUint32(row[i*laneBytes:], uint32(cells>>shift)) // the next overwrites the excess
		}
	}
}

func (r *Rule) markWithin(packed, counts []uint64, span automaton.Span) {
	// Adding these carries into a lane's top bit if the count has reached the span, and if it has passed it.
	tops := r.ones << (r.laneBits - 1)
	reached, passed := tops-r.ones*uint64(span.Least), tops-r.ones*uint64(span.Most+1)
	within := func(count uint64) uint64 { return ((count + reached) ^ (count + passed)) & tops }
	for i := range packed {
		var cells uint64
		for range r.laneBits / 8 {
			c := (*[8]uint64)(counts)
			cells = cells>>8 | within(c[0])>>7 | within(c[1])>>6 | within(c[2])>>5 | within(c[3])>>4 |
				within(c[4])>>3 | within(c[5])>>2 | within(c[6])>>1 | within(c[7])
			counts = counts[8:]
		}
		packed[i] |= cells
	}
}
