package sums

import (
	"encoding/binary"
	"slices"
)

// Bitmap is a bit for each cell of a rectangle. Each row has a spare word at both ends.
type Bitmap struct {
	bytes  []byte
	stride int
}

const spareBytes = 16

func (b *Bitmap) reset(width, height int) {
	b.stride = (width+63)/64*8 + 2*spareBytes
	b.bytes = slices.Grow(b.bytes[:0], b.stride*height)[:b.stride*height]
	clear(b.bytes)
}

func (b *Bitmap) row(y int) []byte { return b.bytes[y*b.stride+spareBytes : (y+1)*b.stride] }

// At returns the 64 cells from (x, y) rightwards. They must touch the rectangle.
func (b *Bitmap) At(x, y int) uint64 {
	at, shift := b.bytes[y*b.stride+spareBytes+x>>3:], x&7
	return binary.LittleEndian.Uint64(at)>>shift | uint64(at[8])<<(63-shift)<<1
}

// Add sets some of those cells.
func (b *Bitmap) Add(x, y int, cells uint64) {
	at, shift := b.bytes[y*b.stride+spareBytes+x>>3:], x&7
	binary.LittleEndian.PutUint64(at, binary.LittleEndian.Uint64(at)|cells<<shift)
	at[8] |= byte(cells >> (63 - shift) >> 1)
}
