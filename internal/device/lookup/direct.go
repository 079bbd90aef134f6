package lookup

// This file is for tables with four neighbours and up to 16 states, such as Codd's and Langton's. All five states
// then fit in one index, and eight cells' indices are made at once.

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// directTable has the next state of every neighbourhood.
type directTable [1 << 20]uint8

// nibbles says where each cell's state lies in an index.
var nibbles = map[image.Point]int{{X: -1}: 0, {Y: -1}: 1, {}: 2, {Y: 1}: 3, {X: 1}: 4}

// newDirectTable returns nil for a table of another kind.
func newDirectTable(tree *automaton.Tree) *directTable {
	if tree.States > 16 || len(tree.Inputs) != len(nibbles) || tree.MaskWords > 0 {
		return nil
	}
	table := new(directTable)
	var fill func(at uint32, inputs []image.Point, index int)
	fill = func(at uint32, inputs []image.Point, index int) {
		shift := 4 * nibbles[inputs[0]]
		for state, entry := range tree.Entries[at:][:tree.States] {
			if len(inputs) == 1 {
				table[index|state<<shift] = uint8(entry)
			} else {
				fill(entry, inputs[1:], index|state<<shift)
			}
		}
	}
	fill(tree.Root, tree.Inputs, 0)
	return table
}

func (t *directTable) stepRow(b *Block, y int, cells uint64) (changed uint64) {
	const evenBytes, evenPairs = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff
	around, next := (*[3 * Side]uint8)(rowsFrom(&b.cells, y-1)), rowAt(&b.next, y, 0)
	for cells != 0 {
		x := uint(bits.TrailingZeros64(cells)) & (Side - 8)
		load := func(offset uint) uint64 { return binary.LittleEndian.Uint64(around[x+offset:]) }
		own := load(Side)
		low, middle, high := load(Side-1)|load(0)<<4, own|load(2*Side)<<4, load(Side+1)
		// The three bytes of each index are brought together, for cells 0 and 4, 1 and 5, and so on.
		even, odd := low&evenBytes|middle&evenBytes<<8, low>>8&evenBytes|middle&^evenBytes
		eight := t.findTwo(even&evenPairs|high&evenPairs<<16) |
			t.findTwo(odd&evenPairs|high>>8&evenPairs<<16)<<8 |
			t.findTwo(even>>16&evenPairs|high&^evenPairs)<<16 |
			t.findTwo(odd>>16&evenPairs|high>>8&^evenPairs)<<24
		flips := (eight ^ own) & (spread[uint8(cells>>x)] * 0xf)
		binary.LittleEndian.PutUint64(next[x:], own^flips)
		changed |= lowestBits((flips+0x0f0f0f0f0f0f0f0f)>>4) << x
		cells &^= 0xff << x
	}
	return changed
}

// findTwo looks up the index in each half of a word, whose higher bits do not count.
func (t *directTable) findTwo(indices uint64) uint64 {
	const entries = uint64(len(t))
	return uint64(t[indices%entries]) | uint64(t[indices>>32%entries])<<32
}
