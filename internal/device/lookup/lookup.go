// Package lookup steps a block of cells under a rule table, by walking its decision tree. It visits only the cells
// that are near a change, since most tables run machines that are nearly all wire. HashLife's leaves and
// the CPU's tiles are both stepped in this way.
package lookup

import (
	"encoding/binary"
	"math/bits"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// Side is that of a block. Each generation spoils one more cell at every edge.
const Side = 64

// Rule is a table that is ready to run. Threads may share it.
type Rule struct {
	tree    *automaton.Tree
	planes  int
	offsets [9]int // of the inputs, in a block's cells
	still   []uint8
	// corners is all ones if the neighbourhood has any.
	corners uint64
}

// New prepares a table.
func New(tree *automaton.Tree) *Rule {
	r := &Rule{tree: tree, planes: bits.Len(uint(tree.States - 1)), still: tree.StillStates()}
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

	cells    [Side * Side]uint8 // the same, in the rows that have been unpacked
	unpacked uint64             // a bit for each such row
	// stirred marks the cells whose neighbours must be looked at, and stirredRows the rows that have any.
	stirred     [Side]uint64
	stirredRows uint64
	changes     [Side * Side]change
}

type change struct {
	cell  uint16
	state uint8
}

// Region has a bit for each of a block's rows, and for each of its columns.
type Region struct{ Rows, Columns uint64 }

// Step advances the cells in a region, which is a rectangle. Only those that are also inside may change.
func (r *Rule) Step(b *Block, known, inside Region, generations int) {
	b.unpacked = 0
	r.stirRestless(b, known.Rows)
	for ; generations > 0 && b.stirredRows != 0; generations-- {
		known = Region{shrunk(known.Rows), shrunk(known.Columns)}
		rows := grown(b.stirredRows) & known.Rows & inside.Rows
		r.unpack(b, grown(rows))
		r.apply(b, r.findChanges(b, rows, known.Columns&inside.Columns))
	}
}

func shrunk(set uint64) uint64 { return set & (set << 1) & (set >> 1) }
func grown(set uint64) uint64  { return set | set<<1 | set>>1 }

// stirRestless marks the cells that are in none of the still states.
func (r *Rule) stirRestless(b *Block, rows uint64) {
	b.stirred, b.stirredRows = [Side]uint64{}, 0
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		restless := ^uint64(0)
		for _, state := range r.still {
			var differs uint64
			for p := range r.planes {
				differs |= b.Planes[p][y] ^ -uint64(state>>p&1)
			}
			restless &= differs
			if restless == 0 {
				break
			}
		}
		if restless != 0 {
			b.stirred[y] = restless
			b.stirredRows |= 1 << y
		}
	}
}

// spread has each bit of a byte in a byte of its own.
var spread = func() (table [256]uint64) {
	for i := range table {
		for bit := range 8 {
			table[i] |= uint64(i>>bit&1) << (8 * bit)
		}
	}
	return table
}()

func (r *Rule) unpack(b *Block, rows uint64) {
	for rest := rows &^ b.unpacked; rest != 0; rest &= rest - 1 {
		y := bits.TrailingZeros64(rest)
		var eights [Side / 8]uint64
		for p := range r.planes {
			for i, word := 0, b.Planes[p][y]; word != 0; i, word = i+1, word>>8 {
				eights[i&7] |= spread[uint8(word)] << p
			}
		}
		for i, eight := range &eights {
			binary.LittleEndian.PutUint64(b.cells[y*Side+8*i:], eight)
		}
	}
	b.unpacked |= rows
}

func (r *Rule) findChanges(b *Block, rows, columns uint64) []change {
	const mask = Side*Side - 1 // which spares checking the index
	entries, root, offsets := r.tree.Entries, r.tree.Root, r.offsets[:len(r.tree.Inputs)]
	count := 0
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		aboveOrBelow := b.stirred[y-1] | b.stirred[y+1]
		near := grown(b.stirred[y]|aboveOrBelow&r.corners) | aboveOrBelow
		for near &= columns; near != 0; near &= near - 1 {
			cell, at := y*Side+bits.TrailingZeros64(near), root
			if r.tree.MaskWords > 0 {
				at = r.firstMatch(b, cell)
			} else {
				for _, offset := range offsets {
					at = entries[at+uint32(b.cells[(cell+offset)&mask])]
				}
			}
			// Whether it changes is hard to predict, so it is written down in any case.
			b.changes[count&mask] = change{uint16(cell), uint8(at)}
			count += int(min(at^uint32(b.cells[cell&mask]), 1))
		}
	}
	return b.changes[:count]
}

func (r *Rule) firstMatch(b *Block, cell int) uint32 {
	var values [9]uint8
	for i := range r.tree.Inputs {
		values[i] = b.cells[cell+r.offsets[i]]
	}
	return uint32(r.tree.FirstMatch(&values))
}

func (r *Rule) apply(b *Block, changes []change) {
	for rows := b.stirredRows; rows != 0; rows &= rows - 1 {
		b.stirred[bits.TrailingZeros64(rows)%Side] = 0
	}
	b.stirredRows = 0
	planes := b.Planes[:r.planes]
	for _, c := range changes {
		y, bit := c.cell/Side%Side, uint64(1)<<(c.cell%Side)
		flips := b.cells[c.cell%(Side*Side)] ^ c.state
		b.cells[c.cell%(Side*Side)] = c.state
		for p := range planes {
			planes[p][y] ^= bit & -uint64(flips&1)
			flips >>= 1
		}
		b.stirred[y] |= bit
		b.stirredRows |= 1 << y
	}
}
