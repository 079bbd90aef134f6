// Package tile is the contract between the engine, which decides what to
// compute, and a backend, which stores tiles and computes it.
package tile

const (
	// Shift is the logarithm of Side.
	Shift = 8
	// Side is the width and height of a tile's storage, in cells.
	Side = 1 << Shift
	// Words is the number of 64-bit words in a row.
	Words = Side / 64
	// Halo is how many cells beyond each side of its tile a kernel may read.
	Halo = 16
	// MaxDepth is the most generations in a pass.
	MaxDepth = 16
)

// Slot names a tile's storage. Slot 0 is always empty and stands for absent tiles.
type Slot int32

// Bits is a bit plane. Bit i of word w is the cell at x = 64w + i.
type Bits [Side][Words]uint64

// Colors holds 0xRRGGBB for live cells, and anything for dead ones.
type Colors [Side][Side]uint32

// Place is a part of one tile, whose top-left cell is (X, Y) in the world.
type Place struct {
	X, Y int64
	Box  Box
	Slot Slot
	_    int32
}

// Move fills a box of one tile from another, whose cells it moves by DX and DY.
type Move struct {
	From, To Slot
	Box      Box
	DX, DY   int32
}

// Finder returns the parts of tiles that an area shows, as moves to where they lie from its corner. The area may
// reach over the world's edges. Where there is no tile there is no move.
type Finder func(x, y int64, width, height int32) []Move

// Page is a quarter of a tile that lies under a view.Lattice.
type Page struct {
	Slot        Slot
	Column, Top int32 // within the tile: 0 or 1, and the first row
	X, Y        int32 // of its top-left cell, from the lattice's
}

// Self is the index of a job's own tile among its slots.
const Self = 4

// Job is one tile's share of a batch. Shaders read it as it lies in memory, as
// they do Place, Move, Page and Summary.
type Job struct {
	X, Y  int64   // the world position of the top-left cell
	Slots [9]Slot // the 3x3 neighbourhood in reading order
	_     int32

	// At the far edges of a bounded world tiles are narrower than their storage,
	// and the rest is zero. No tile is narrower than the halo of a pass, unless
	// it has walls on both sides.
	Width, Height          int32
	WestWidth, NorthHeight int32

	// Inside is where cells may live. It reaches Halo cells beyond the tile on the
	// sides that have no wall.
	Inside Box
	// Window is what must be computed. A backend may compute more of the tile.
	Window Box
	// Changed is a box around the cells that the last pass changed.
	// Under a random rule it holds every cell that had a chance to change.
	Changed Box
}

// Summary is a reduction over one tile.
type Summary struct {
	ColorSum [3]uint32 // red, green and blue, when asked for
	Bounds   Box
}

// Flat is a square torus with a byte for each cell, as the textbook shader holds it.
type Flat struct {
	Side  int
	Cells []byte
}
