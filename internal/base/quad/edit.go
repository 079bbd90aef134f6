package quad

import (
	"math/bits"
	"slices"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// The edits visit each distinct node once, however often it occurs.

// Covered returns the tree with another's cells in place of its own, wherever the other has any.
func (t Tree) Covered(by Tree) Tree { return t.combined(by, true) }

// Without returns the tree less its cells wherever another has any.
func (t Tree) Without(other Tree) Tree { return t.combined(other, false) }

func (t Tree) combined(other Tree, adds bool) Tree {
	s, known := t.store, map[[2]Node]Node{}
	var combine func(a, b Node) Node
	combine = func(a, b Node) Node {
		switch {
		case b == Empty:
			return a
		case a == Empty && adds:
			return b
		case a == Empty || s.Full():
			return Empty
		case b > leafBit:
			return s.combineLeaves(a, b, adds)
		}
		n, ok := known[[2]Node{a, b}]
		if !ok {
			p, q := *s.Children(a), *s.Children(b)
			n = s.Join(combine(p[0], q[0]), combine(p[1], q[1]), combine(p[2], q[2]), combine(p[3], q[3]))
			known[[2]Node{a, b}] = n
		}
		return n
	}
	other = other.Centered(t.drop)
	level := max(t.level, other.level)
	return t.WithRoot(combine(t.Grown(level).root, other.Grown(level).root), level)
}

func (s *Store) combineLeaves(a, b Node, adds bool) Node {
	var room [automaton.MostPlanes]Plane
	cells, over := append(room[:0], s.Cells(a)...), s.Cells(b)
	for y := range LeafSide {
		taken := occupied(over, y)
		for p := range cells {
			cells[p][y] &^= taken
			if adds {
				cells[p][y] |= over[p][y]
			}
		}
	}
	return s.Leaf(cells)
}

func occupied(cells []Plane, y int) (row uint32) {
	for p := range cells {
		row |= cells[p][y]
	}
	return row
}

// Outside returns all but the cells of an area.
func (t Tree) Outside(area Rect) Tree {
	type piece struct {
		node Node
		part Rect
	}
	s, known := t.store, map[piece]Node{}
	var cut func(at Square, level int) Node
	cut = func(at Square, level int) Node {
		side := int64(1) << level
		part := area.clip(at.X, at.Y, side)
		switch {
		case at.Node == Empty || part == Rect{0, 0, side, side} || s.Full():
			return Empty
		case part == Rect{}:
			return at.Node
		case level == LeafLevel:
			var room [automaton.MostPlanes]Plane
			return s.Leaf(cutLeaf(append(room[:0], s.Cells(at.Node)...), part, false))
		}
		n, ok := known[piece{at.Node, part}]
		if !ok {
			var q Quarters
			for i := range q {
				q[i] = cut(s.quarter(at, level, i), level-1)
			}
			n = s.join(q)
			known[piece{at.Node, part}] = n
		}
		return n
	}
	return t.WithRoot(cut(t.top(), t.level), t.level)
}

// CellsInside returns a copy of a leaf's cells, without those outside an area.
func (s *Store) CellsInside(leaf Square, area Rect) []Plane {
	return cutLeaf(slices.Clone(s.Cells(leaf.Node)), area.clip(leaf.X, leaf.Y, LeafSide), true)
}

func cutLeaf(cells []Plane, part Rect, inside bool) []Plane {
	for y := range int64(LeafSide) {
		var kept uint32
		if y >= part.Y && y < part.Y+part.Height {
			kept = (1<<part.Width - 1) << part.X
		}
		if !inside {
			kept = ^kept
		}
		for p := range cells {
			cells[p][y] &= kept
		}
	}
	return cells
}

// Centered returns the same cells under a root with its middle in another row. Each node that
// has several others below it becomes several, so in a contrived tree their number may be squared.
func (t Tree) Centered(drop int64) Tree { return t.At(drop).Shifted(0, t.drop-drop) }

// Shifted returns the cells moved by at most 2^61 each way.
func (t Tree) Shifted(dx, dy int64) Tree {
	if dx == 0 && dy == 0 {
		return t
	}
	level := max(t.level, bits.Len64(uint64(max(dx, -dx, dy, -dy)))+1) + 1
	half := uint64(1) << (level - 1)
	w := window{t.store, half - uint64(dx), half - uint64(dy), map[Quarters]Node{}}
	return t.WithRoot(w.over(*t.store.Children(t.Grown(level + 1).root), level), level)
}

// window cuts a node out of four of its size, at an offset. Each level takes one bit of that.
type window struct {
	*Store
	x, y  uint64
	known map[Quarters]Node
}

func (w *window) over(q Quarters, level int) Node {
	x, y := w.x&(1<<level-1), w.y&(1<<level-1)
	// Nodes that the window does not reach are dropped, so that they do not make two equal windows look different.
	if x == 0 {
		q[1], q[3] = Empty, Empty
	}
	if y == 0 {
		q[2], q[3] = Empty, Empty
	}
	n, ok := w.known[q]
	switch {
	case x|y == 0 || q == Quarters{}:
		return q[0]
	case ok || w.Full():
		return n
	case level == LeafLevel:
		n = w.overLeaves(q, int(x), int(y))
	default:
		grid := w.Grandchildren(q)
		var parts Quarters
		for i := range parts {
			column, row := int(x>>(level-1))+i&1, int(y>>(level-1))+i>>1
			upper, lower := grid[row][column:], grid[row+1][column:]
			parts[i] = w.over(Quarters{upper[0], upper[1], lower[0], lower[1]}, level-1)
		}
		n = w.join(parts)
	}
	w.known[q] = n
	return n
}

// Grandchildren lays out the children of four nodes, by row and column.
func (s *Store) Grandchildren(q Quarters) [4][4]Node {
	a, b, c, d := s.Children(q[0]), s.Children(q[1]), s.Children(q[2]), s.Children(q[3])
	return [4][4]Node{
		{a[0], a[1], b[0], b[1]},
		{a[2], a[3], b[2], b[3]},
		{c[0], c[1], d[0], d[1]},
		{c[2], c[3], d[2], d[3]},
	}
}

func (s *Store) overLeaves(q Quarters, x, y int) Node {
	var room [automaton.MostPlanes]Plane
	cells := room[:s.planes]
	for p := range cells {
		for half, rows := range [2][]uint32{cells[p][:LeafSide-y], cells[p][LeafSide-y:]} {
			left, right := s.Cells(q[2*half])[p][y*(1-half):], s.Cells(q[2*half+1])[p][y*(1-half):]
			for i := range rows {
				rows[i] = uint32((uint64(left[i]) | uint64(right[i])<<LeafSide) >> x)
			}
		}
	}
	return s.Leaf(cells)
}
