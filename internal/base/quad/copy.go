package quad

// Mark is a moment in the growth of a store, between two collections. The zero Mark is its start.
type Mark struct{ branches, leaves Node }

// Mark returns the present moment.
func (s *Store) Mark() Mark { return s.numbered }

// BytesSince is about the memory of the tree's nodes that were made after a mark.
func (t Tree) BytesSince(m Mark) (bytes int64) {
	now := t.store.Mark()
	branches, leaves := make([]bool, now.branches-m.branches), make([]bool, now.leaves-m.leaves)
	var visit func(Node)
	visit = func(n Node) {
		switch {
		case n > leafBit && n&^leafBit >= m.leaves && !leaves[n&^leafBit-m.leaves]:
			leaves[n&^leafBit-m.leaves] = true
			bytes += int64(t.store.planes)*planeBytes + 2*slotBytes
		case n < leafBit && n != Empty && n >= m.branches && !branches[n-m.branches]:
			branches[n-m.branches] = true
			bytes += branchBytes + 2*slotBytes
			for _, child := range t.store.Children(n) {
				visit(child)
			}
		}
	}
	visit(t.root)
	return bytes
}

// CopyTo returns the same cells in another store. Planes that it lacks are lost.
func (t Tree) CopyTo(to *Store) Tree {
	from := t.store
	countsAlike := from.planes == to.planes && (from.groups == to.groups || max(from.groups.Len, to.groups.Len) <= 1)
	return t.convert(to, countsAlike, func(result, leaf []Plane) { copy(result, leaf) })
}

// ConvertTo is CopyTo with a function that makes the cells of each leaf that is not empty.
func (t Tree) ConvertTo(to *Store, convertLeaf func(result, leaf []Plane)) Tree {
	return t.convert(to, false, convertLeaf)
}

func (t Tree) convert(to *Store, keepsSummaries bool, convertLeaf func(result, leaf []Plane)) Tree {
	from, cells := t.store, make([]Plane, to.planes)
	// A copy may be Empty, so these hold its complement, and 0 until it is made.
	branches, leaves := make([]Node, from.numbered.branches), make([]Node, from.numbered.leaves)
	var visit func(Node) Node
	visit = func(n Node) Node {
		if n == Empty || to.Full() {
			return Empty
		}
		if n > leafBit {
			copied := &leaves[n&^leafBit]
			if *copied == 0 {
				convertLeaf(cells, from.Cells(n))
				*copied = ^to.Leaf(cells)
			}
			return ^*copied
		}
		if branches[n] == 0 {
			q := from.Children(n)
			branches[n] = ^to.Join(visit(q[0]), visit(q[1]), visit(q[2]), visit(q[3]))
			if keepsSummaries && !to.Full() {
				to.summaries.put(^branches[n], from.summaries.of(n))
			}
		}
		return ^branches[n]
	}
	t.root = visit(t.root)
	t.store = to
	return t
}
