package patterns

import (
	"iter"
	"math/bits"
)

// Cell is a state and, for a live cell under colour inheritance, its colour.
// State is 0 (dead or empty), 1 (alive or blue) or 2 (red).
type Cell struct {
	State uint8
	Color Color
}

// Word is 64 cells of a row: bit i of Word[s-1] is set when cell i is in state s.
type Word [2]uint64

const (
	chunkShift = 6
	chunkSide  = 1 << chunkShift
	chunkMask  = chunkSide - 1
)

// chunk is a square of cells. Red cells and colours cost memory only once used.
type chunk struct {
	// With the pointers first, the collector does not scan the cells.
	twos   *[chunkSide]uint64
	colors *[chunkSide][chunkSide]Color
	ones   [chunkSide]uint64
}

func (c *chunk) word(row int64) Word {
	switch {
	case c == nil:
		return Word{}
	case c.twos == nil:
		return Word{c.ones[row]}
	}
	return Word{c.ones[row], c.twos[row]}
}

func (c *chunk) occupied(row int64) uint64 {
	w := c.word(row)
	return w[0] | w[1]
}

func (c *chunk) cell(column, row int64) Cell {
	w := c.word(row)
	cell := Cell{State: uint8(w[0]>>column&1 | w[1]>>column&1<<1)}
	if cell.State != 0 && c.colors != nil {
		cell.Color = c.colors[row][column]
	}
	return cell
}

// Grid is a sparse, bit-packed plane of cells. The zero Grid is empty and ready
// for use. Methods that only read may be called concurrently.
type Grid struct {
	chunks map[Point]*chunk
	// recent spares the map when writes move along rows. Its length is a power of two.
	recent []keyedChunk
}

type keyedChunk struct {
	key   Point
	chunk *chunk
}

// mostRecent covers rows of a quarter of a million cells.
const mostRecent = 4096

func chunkKey(x, y int64) Point { return Point{x >> chunkShift, y >> chunkShift} }

func (g *Grid) writable(x, y int64) *chunk {
	key := chunkKey(x, y)
	if len(g.recent) <= min(len(g.chunks), mostRecent/2) {
		g.recent = make([]keyedChunk, max(2*len(g.recent), 8))
	}
	recent := &g.recent[key.X&int64(len(g.recent)-1)]
	if recent.chunk != nil && recent.key == key {
		return recent.chunk
	}
	c := g.chunks[key]
	if c == nil {
		if g.chunks == nil {
			g.chunks = map[Point]*chunk{}
		}
		c = new(chunk)
		g.chunks[key] = c
	}
	recent.key, recent.chunk = key, c
	return c
}

// At returns the cell at (x, y).
func (g *Grid) At(x, y int64) Cell {
	return g.chunks[chunkKey(x, y)].cell(x&chunkMask, y&chunkMask)
}

// Set replaces the cell at (x, y). A state above 2 counts as 2.
func (g *Grid) Set(x, y int64, cell Cell) {
	if cell.State == 0 && g.chunks[chunkKey(x, y)] == nil {
		return
	}
	c, column, row := g.writable(x, y), x&chunkMask, y&chunkMask
	var w Word
	if cell.State != 0 {
		w[min(cell.State, 2)-1] = 1 << column
	}
	c.replace(row, 1<<column, w)
	if c.colors == nil && cell.Color != 0 {
		c.colors = new([chunkSide][chunkSide]Color)
	}
	if c.colors != nil {
		c.colors[row][column] = cell.Color & 0xffffff
	}
}

func (c *chunk) replace(row int64, mask uint64, w Word) {
	c.ones[row] = c.ones[row]&^mask | w[0]&^w[1]
	if c.twos == nil && w[1] != 0 {
		c.twos = new([chunkSide]uint64)
	}
	if c.twos != nil {
		c.twos[row] = c.twos[row]&^mask | w[1]
	}
}

// WordAt returns the 64 cells from (x, y) rightwards.
func (g *Grid) WordAt(x, y int64) Word {
	shift, row := x&chunkMask, y&chunkMask
	low := g.chunks[chunkKey(x, y)].word(row)
	if shift == 0 {
		return low
	}
	high := g.chunks[chunkKey(x+chunkSide, y)].word(row)
	return Word{low[0]>>shift | high[0]<<(64-shift), low[1]>>shift | high[1]<<(64-shift)}
}

// AddWord sets the states of w's non-empty cells from (x, y) rightwards.
func (g *Grid) AddWord(x, y int64, w Word) {
	shift, row := x&chunkMask, y&chunkMask
	if low := (Word{w[0] << shift, w[1] << shift}); low != (Word{}) {
		g.writable(x, y).replace(row, low[0]|low[1], low)
	}
	if high := (Word{w[0] >> (64 - shift), w[1] >> (64 - shift)}); high != (Word{}) {
		g.writable(x+chunkSide, y).replace(row, high[0]|high[1], high)
	}
}

// Population counts the non-empty cells.
func (g *Grid) Population() int64 {
	var n int64
	for _, c := range g.chunks {
		for row := range int64(chunkSide) {
			n += int64(bits.OnesCount64(c.occupied(row)))
		}
	}
	return n
}

// Areas yields small disjoint rectangles that together hold every non-empty
// cell, in no particular order.
func (g *Grid) Areas() iter.Seq[Rect] {
	return func(yield func(Rect) bool) {
		for key, c := range g.chunks {
			var columns, rows uint64
			for row := range int64(chunkSide) {
				if cells := c.occupied(row); cells != 0 {
					columns, rows = columns|cells, rows|1<<row
				}
			}
			left, top := int64(bits.TrailingZeros64(columns)), int64(bits.TrailingZeros64(rows))
			area := Rect{key.X<<chunkShift + left, key.Y<<chunkShift + top, int64(bits.Len64(columns)) - left, int64(bits.Len64(rows)) - top}
			if rows != 0 && !yield(area) {
				return
			}
		}
	}
}

// Bounds returns the smallest rectangle around the non-empty cells, or the zero Rect.
func (g *Grid) Bounds() Rect {
	var bounds Rect
	for area := range g.Areas() {
		bounds = bounds.Union(area)
	}
	return bounds
}
