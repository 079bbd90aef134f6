// Package view turns a camera position into pixels, in two stages: an engine
// reduces the visible cells to blocks, and each pixel then shows one block.
// A block's ink is its mean colour with an opacity, as 0xAARRGGBB.
// shaders/sample.comp and shaders/world.frag are the GPU's twins of this code.
package view

import (
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/patterns"
)

const (
	// PageLevel is the largest block that lies within one tile. Engines reduce
	// larger ones from their tiles' summaries.
	PageLevel = 7
	// PageSide is the side of a page in cells: a quarter of a tile.
	PageSide = 1 << PageLevel
)

// Lattice is a grid of square blocks, aligned with the world's tiles.
type Lattice struct {
	X, Y          int64 // the top-left cell
	Level         int   // a block's side is 1 << Level
	Columns, Rows int
	// Thinning trades exactness for time: only one row in 1 << Thinning is read.
	Thinning int
	Colors   Colors
	OfStates bool // whether each state's colour is its number, as icons need
	Trails   bool // whether Blocks.AddTrails leaves any
	InMemory bool // whether the inks are wanted in memory, as they always are for trails
	Playing  bool // whether this picture follows the last in an animation
	Tone     Tone // set by Blocks.Expose
}

// FirstRow is the first of a block's rows that thinning reads, by the block's row in the lattice and the column
// at which its tile begins. It seems random, since a regular choice would beat with a regular pattern and draw
// figures that are not there.
func (l *Lattice) FirstRow(row, tileX int32) int32 {
	return int32(noise.Mix(noise.Mix(uint32(row))+uint32(tileX))) & (1<<l.Thinning - 1)
}

// Area returns the cells under the lattice.
func (l Lattice) Area() patterns.Rect {
	return patterns.Rect{X: l.X, Y: l.Y, Width: int64(l.Columns) << l.Level, Height: int64(l.Rows) << l.Level}
}

// Blocks holds an ink for each block of a lattice, in reading order. One Blocks serves a
// whole series of pictures, and remembers what they have in common.
type Blocks struct {
	Inks []uint32
	// Texture, unless 0, is the GL texture that holds the inks instead.
	Texture uint32

	exposure exposure
	trails   trails
}

// Reset makes room for a lattice's inks in Inks, all empty.
func (b *Blocks) Reset(l Lattice) {
	b.Texture = 0
	b.Inks = append(b.Inks[:0], make([]uint32, l.Columns*l.Rows)...)
}

// Mixture sums colours for their mean.
type Mixture struct{ Red, Green, Blue, Count uint64 }

// Add counts n cells of one colour.
func (m *Mixture) Add(rgb uint32, n uint64) {
	m.Red += uint64(rgb>>16&0xff) * n
	m.Green += uint64(rgb>>8&0xff) * n
	m.Blue += uint64(rgb&0xff) * n
	m.Count += n
}

// AddSum counts n cells whose red, green and blue add up to sum.
func (m *Mixture) AddSum(sum [3]uint32, n uint64) {
	m.Red += uint64(sum[0])
	m.Green += uint64(sum[1])
	m.Blue += uint64(sum[2])
	m.Count += n
}

// Ink returns the ink of a block whose thinned rows hold the mixture.
func (m *Mixture) Ink(t Tone, thinning int) uint32 {
	if m.Count == 0 {
		return 0
	}
	return t.Ink(m.Count<<thinning, m.mean())
}

func (m *Mixture) mean() uint32 {
	return uint32(m.Red/m.Count<<16 | m.Green/m.Count<<8 | m.Blue/m.Count)
}

// InkMixtures exposes and inks a lattice from the mixtures of its non-empty blocks, by index.
func (b *Blocks) InkMixtures(l Lattice, mixtures map[int]Mixture) {
	var meter Meter
	for _, m := range mixtures {
		meter.Add(int64(m.Count), 1)
	}
	b.Reset(l)
	b.Expose(&l, meter)
	for block, m := range mixtures {
		b.Inks[block] = m.Ink(l.Tone, 0)
	}
}
