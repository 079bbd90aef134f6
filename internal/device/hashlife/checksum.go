package hashlife

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/base/quad"
)

// summedLevel is that of the squares that threads take. Their leaves share the keys of the rows.
const summedLevel = 12

// Checksum is that of the cells as a grid. It visits every leaf in every place.
func (w *Universe) Checksum() uint64 {
	_, rootLevel := w.tree.Root()
	level := min(summedLevel, rootLevel-1)
	squares := slices.Collect(w.tree.Squares(level, quad.Rect(w.Bounds())))
	var sum, taken atomic.Uint64
	work := func() {
		s := summer{store: w.shared.store, keys: make([]leafKeys, w.shared.store.Planes()<<(level-quad.LeafLevel))}
		for i := taken.Add(1) - 1; i < uint64(len(squares)); i = taken.Add(1) - 1 {
			s.top = squares[i].Y
			s.add(squares[i].Node, level, squares[i].X, 0)
		}
		sum.Add(s.sum)
	}
	var helpers sync.WaitGroup
	for range min(w.shared.jumper.threads-1, len(squares)/8) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return sum.Load()
}

// summer adds up the checksums of squares.
type summer struct {
	store *quad.Store
	sum   uint64
	top   int64      // the first row of the square in hand
	keys  []leafKeys // by row of leaves in that square, and by plane
}

// leafKeys are the keys of a leaf's rows.
type leafKeys struct {
	known bool
	top   int64
	rows  [quad.LeafSide]uint64
}

// add takes in a node that lies so many rows down in the square.
func (s *summer) add(n quad.Node, level int, x, down int64) {
	if level == quad.LeafLevel {
		s.addLeaf(n, x, down)
		return
	}
	for i, child := range s.store.Children(n) {
		if child != quad.Empty {
			s.add(child, level-1, x+int64(i&1)<<(level-1), down+int64(i>>1)<<(level-1))
		}
	}
}

func (s *summer) addLeaf(leaf quad.Node, x, down int64) {
	cells := s.store.Cells(leaf)
	for p := range cells {
		keys := &s.keys[int(down/quad.LeafSide)*len(cells)+p]
		if !keys.known || keys.top != s.top {
			keys.known, keys.top = true, s.top
			noise.RowKeys(&keys.rows, s.top+down, p)
		}
		s.sum += noise.ColumnSum(x, &keys.rows, (*[quad.LeafSide]uint32)(&cells[p]))
	}
}
