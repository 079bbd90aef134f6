package sums

import (
	"encoding/binary"
	"slices"
)

// Bitmap is a bit for each cell of a rectangle.
type Bitmap struct {
	bytes  []byte
	stride int
}

// spareBytes lie before the first row and after the last, for words that begin or end outside them.
const spareBytes = 64

func (b *Bitmap) reset(stride, height int) {
	b.stride = stride
	b.bytes = sized(b.bytes, stride*height+2*spareBytes)
	clear(b.bytes)
}

func sized[T byte | uint32](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// From returns the bytes from (x, y) on. x must be a multiple of 8.
func (b *Bitmap) From(x, y int) []byte { return b.bytes[spareBytes+y*b.stride+x>>3:] }

// Add sets some of the 64 cells from (x, y) rightwards. Those that it sets must lie in the rectangle.
func (b *Bitmap) Add(x, y int, cells uint64) {
	at, shift := (*[9]byte)(b.From(x, y)), x&7
	binary.LittleEndian.PutUint64(at[:], binary.LittleEndian.Uint64(at[:])|cells<<shift)
	at[8] |= byte(cells >> (63 - shift) >> 1)
}
