package patterns

// square is the rows of a node that is no larger than a chunk.
type square [chunkSide]Word

// expansion writes a macrocell tree into a grid. It draws each distinct square once.
type expansion struct {
	into    *Grid
	nodes   []quadNode
	squares map[int32]*square
}

func (n *quadNode) corner(quarter int, at Point) Point {
	half := int64(1) << (n.level - 1)
	return Point{at.X + int64(quarter&1)*half, at.Y + int64(quarter>>1)*half}
}

func (e expansion) place(index int32, at Point) {
	switch node := &e.nodes[index]; {
	case node.chunks == 0:
	case node.level <= chunkShift:
		if e.squares[index] == nil {
			e.squares[index] = new(square)
			e.draw(e.squares[index], node, Point{})
		}
		for row, word := range e.squares[index] {
			e.into.AddWord(at.X, at.Y+int64(row), word)
		}
	default:
		for quarter, child := range node.children {
			e.place(child, node.corner(quarter, at))
		}
	}
}

func (e expansion) draw(s *square, node *quadNode, at Point) {
	switch {
	case node.chunks == 0:
	case node.level <= leafLevel:
		for row := range int64(8) {
			for state, cells := range node.cells {
				s[at.Y+row][state] |= cells >> (8 * row) & 0xff << at.X
			}
		}
	default:
		for quarter, child := range node.children {
			e.draw(s, &e.nodes[child], node.corner(quarter, at))
		}
	}
}
