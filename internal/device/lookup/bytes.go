package lookup

// This file turns a block's planes into a byte for each cell, and back.

import (
	"encoding/binary"
	"math/bits"
)

// spread has each bit of a byte in a byte of its own.
var spread = func() (table [256]uint64) {
	for i := range table {
		for bit := range 8 {
			table[i] |= uint64(i>>bit&1) << (8 * bit)
		}
	}
	return table
}()

// lowestBits undoes spread.
func lowestBits(eight uint64) uint64 { return (eight & 0x0101010101010101) * 0x0102040810204080 >> 56 }

func (r *Rule) unpack(b *Block, rows uint64) {
	for rest := rows &^ b.unpacked; rest != 0; rest &= rest - 1 {
		y := bits.TrailingZeros64(rest) % Side
		cells := rowAt(&b.cells, y, 0)
		*cells = row{}
		for first := 0; first < r.planes; first += 4 {
			planes := (*[4][Side]uint64)(b.Planes[first:])
			p0, p1, p2, p3 := planes[0][y], planes[1][y], planes[2][y], planes[3][y]
			for x := uint(0); p0|p1|p2|p3 != 0; x = (x + 8) % Side {
				eight := spread[uint8(p0)] + 2*spread[uint8(p1)] + 4*spread[uint8(p2)] + 8*spread[uint8(p3)]
				binary.LittleEndian.PutUint64(cells[x:], binary.LittleEndian.Uint64(cells[x:])|eight<<(first&4))
				p0, p1, p2, p3 = p0>>8, p1>>8, p2>>8, p3>>8
			}
		}
		copyRow(rowAt(&b.next, y, 0), cells)
	}
	b.unpacked |= rows
}

// pack brings the planes up to date, eight cells at a time.
func (r *Rule) pack(b *Block) {
	for ; b.outdatedRows != 0; b.outdatedRows &= b.outdatedRows - 1 {
		y := bits.TrailingZeros64(b.outdatedRows) % Side
		for cells := rowAt(&b.cells, y, 0); b.outdated[y] != 0; {
			x := uint(bits.TrailingZeros64(b.outdated[y])) & (Side - 8)
			eight, others := binary.LittleEndian.Uint64(cells[x:]), ^(uint64(0xff) << x)
			for p := range r.planes {
				b.Planes[p][y] = b.Planes[p][y]&others | lowestBits(eight)<<x
				eight >>= 1
			}
			b.outdated[y] &= others
		}
	}
}
