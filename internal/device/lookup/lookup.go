// Package lookup steps a block of cells under a rule table, by walking its decision tree. It visits only the cells
// that are near a change, since most tables run machines that are nearly all wire. HashLife's leaves and
// the CPU's tiles are both stepped in this way.
package lookup

import (
	"math/bits"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// Side is that of a block. Each generation spoils one more cell at every edge.
const Side = 64

// Rule is a table that is ready to run. Threads may share it.
type Rule struct {
	tree *automaton.Tree
	// stepRow works out the next states of some cells in a row, and returns those that change.
	stepRow func(b *Block, y int, cells uint64) (changed uint64)
	planes  int
	offsets [9]int // of the inputs, in a block's cells
	// still has, for each of the tree's still states, a word of ones or zeros for each plane.
	still [][automaton.MostPlanes]uint64
	// corners is all ones if the neighbourhood has any.
	corners uint64
}

// New prepares a table.
func New(tree *automaton.Tree) *Rule {
	r := &Rule{tree: tree, planes: bits.Len(uint(tree.States - 1))}
	for _, state := range tree.StillStates() {
		var words [automaton.MostPlanes]uint64
		for p := range words {
			words[p] = -uint64(state >> p & 1)
		}
		r.still = append(r.still, words)
	}
	switch direct := newDirectTable(tree); {
	case direct != nil:
		r.stepRow = direct.stepRow
	case tree.MaskWords > 0:
		r.stepRow = r.matchRow
	default:
		r.stepRow = r.walkRow
	}
	for i, input := range tree.Inputs {
		r.offsets[i] = input.Y*Side + input.X
		if input.X != 0 && input.Y != 0 {
			r.corners = ^uint64(0)
		}
	}
	return r
}

// Block is one thread's cells.
type Block struct {
	// Planes has a word for each row. Step changes them in place.
	Planes [automaton.MostPlanes][Side]uint64
	planes int // that may have cells

	// cells has the same as bytes, in the rows that have been unpacked. next differs only during a generation.
	cells, next [(Side + 1) * Side]uint8
	unpacked    uint64 // a bit for each such row
	// stirred marks the cells whose neighbours must be looked at, and stirredRows the rows that have any.
	stirred     [Side]uint64
	stirredRows uint64
	// outdated marks the cells that have changed since they were unpacked, likewise.
	outdated     [Side]uint64
	outdatedRows uint64
}

type row = [Side]uint8

// rowAt begins so many cells from the start of a row. There is room for it to begin before the first.
func rowAt(cells *[(Side + 1) * Side]uint8, y, offset int) *row {
	return (*row)(cells[Side/2+y*Side+offset:])
}

func rowsFrom(cells *[(Side + 1) * Side]uint8, y int) []uint8 { return cells[Side/2+y*Side:] }

// copyRow goes through a variable, since the compiler otherwise calls a function in case the rows overlap.
func copyRow(to, from *row) {
	cells := *from
	*to = cells
}

// Region has a bit for each of a block's rows, and for each of its columns.
type Region struct{ Rows, Columns uint64 }

// Step advances the cells in a region, which is a rectangle. Only those that are also inside may change.
func (r *Rule) Step(b *Block, known, inside Region, generations int) {
	b.unpacked = 0
	if b.planes > r.planes { // left by another rule
		clear(b.Planes[r.planes:])
	}
	b.planes = r.planes
	r.stirRestless(b, known.Rows)
	for ; generations > 0 && b.stirredRows != 0; generations-- {
		known = Region{shrunk(known.Rows), shrunk(known.Columns)}
		rows := grown(b.stirredRows) & known.Rows & inside.Rows
		r.unpack(b, grown(rows))
		r.stepRows(b, rows, known.Columns&inside.Columns)
	}
	r.pack(b)
}

func shrunk(set uint64) uint64 { return set & (set << 1) & (set >> 1) }
func grown(set uint64) uint64  { return set | set<<1 | set>>1 }

// stirRestless marks the cells that are in none of the still states.
func (r *Rule) stirRestless(b *Block, rows uint64) {
	b.stirred, b.stirredRows = [Side]uint64{}, 0
	planes := &b.Planes // those that the rule does not have are empty
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows) % Side
		p0, p1, p2, p3, p4 := planes[0][y], planes[1][y], planes[2][y], planes[3][y], planes[4][y]
		restless := ^uint64(0)
		for i := 0; i < len(r.still) && restless != 0; i++ {
			still := &r.still[i]
			differs := (p0 ^ still[0]) | (p1 ^ still[1]) | (p2 ^ still[2]) | (p3 ^ still[3]) | (p4 ^ still[4])
			if r.planes > 5 {
				differs |= (planes[5][y] ^ still[5]) | (planes[6][y] ^ still[6]) | (planes[7][y] ^ still[7])
			}
			restless &= differs
		}
		b.stirred[y] = restless
		b.stirredRows |= min(restless, 1) << y
	}
}

// stepRows advances the cells that are stirred or next to one, and stirs those that change. A row outside them may
// stay stirred, which does no harm.
func (r *Rule) stepRows(b *Block, rows, columns uint64) {
	var changedRows uint64
	// A gap in the rows has nothing stirred at either end.
	above := b.stirred[(bits.TrailingZeros64(rows)-1)&(Side-1)]
	for ; rows != 0; rows &= rows - 1 {
		y := uint(bits.TrailingZeros64(rows)) % Side
		aboveOrBelow := above | b.stirred[(y+1)%Side]
		above = b.stirred[y]
		changed := r.stepRow(b, int(y), (grown(above|aboveOrBelow&r.corners)|aboveOrBelow)&columns)
		b.stirred[y] = changed
		b.outdated[y] |= changed
		changedRows |= (changed | -changed) >> 63 << y
	}
	b.stirredRows = changedRows
	b.outdatedRows |= changedRows
	for ; changedRows != 0; changedRows &= changedRows - 1 {
		y := bits.TrailingZeros64(changedRows) & (Side - 1)
		copyRow(rowAt(&b.cells, y, 0), rowAt(&b.next, y, 0))
	}
}

// walkRow is stepRow for a decision tree.
func (r *Rule) walkRow(b *Block, y int, cells uint64) (changed uint64) {
	entries, inputs := r.tree.Entries, len(r.tree.Inputs)
	var from [9]*row
	for i, offset := range r.offsets[:inputs] {
		from[i] = rowAt(&b.cells, y, offset)
	}
	own, next := rowAt(&b.cells, y, 0), rowAt(&b.next, y, 0)
	// This is the innermost loop, so the walk over 3, 5, 7 or 9 inputs is written out.
	for root := r.tree.Root; cells != 0; cells &= cells - 1 {
		x := uint(bits.TrailingZeros64(cells)) % Side
		at := entries[root+uint32(from[0][x])]
		at = entries[at+uint32(from[1][x])]
		at = entries[at+uint32(from[2][x])]
		if inputs > 3 {
			at = entries[at+uint32(from[3][x])]
			at = entries[at+uint32(from[4][x])]
		}
		if inputs > 5 {
			at = entries[at+uint32(from[5][x])]
			at = entries[at+uint32(from[6][x])]
			if inputs > 7 {
				at = entries[at+uint32(from[7][x])]
				at = entries[at+uint32(from[8][x])]
			}
		}
		next[x] = uint8(at)
		changed |= uint64((uint32(uint8(at)^own[x])+255)>>8) << x // without a jump, which is hard to predict
	}
	return changed
}

// matchRow is stepRow for a table of masks.
func (r *Rule) matchRow(b *Block, y int, cells uint64) (changed uint64) {
	own, next := rowAt(&b.cells, y, 0), rowAt(&b.next, y, 0)
	for ; cells != 0; cells &= cells - 1 {
		x := bits.TrailingZeros64(cells)
		var values [9]uint8
		for i := range r.tree.Inputs {
			values[i] = rowAt(&b.cells, y, r.offsets[i])[x]
		}
		next[x] = r.tree.FirstMatch(&values)
		if next[x] != own[x] {
			changed |= 1 << x
		}
	}
	return changed
}
