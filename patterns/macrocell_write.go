package patterns

import (
	"bufio"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/rule"
)

// quadWriter writes each distinct node once, and numbers it.
type quadWriter struct {
	out        *bufio.Writer
	multiState bool
	leaves     map[leaf]int
	nodes      map[[5]int]int // by their level and children
}

func writeMacrocell(out *bufio.Writer, p *source) error {
	writeLine(out, "[M2] (lifegl)")
	writeLine(out, "#R "+p.Rule.String())
	if p.Generation != 0 {
		writeLine(out, fmt.Sprintf("#G %d", p.Generation))
	}
	writeHashNotes(out, p, p.Colored)
	writeTableLines(out, p.Rule)

	// Golly reads no leaves under a table, even one of two states.
	multiState := p.Rule.States() > 2 || p.Rule.Family() == rule.Table
	w := quadWriter{out: out, multiState: multiState, leaves: map[leaf]int{}, nodes: map[[5]int]int{}}
	if p.Tree != nil {
		w.tree(p.Tree.nodes())
		return nil
	}
	squares, err := w.chunks(p)
	if err != nil {
		return err
	}
	w.join(squares)
	return w.afford(p, 0)
}

// join writes the nodes above the chunks, level by level, until only the four around the origin
// remain. Those make the root. The squares of a level are numbers of nodes, by position.
func (w *quadWriter) join(squares map[Point]int) {
	for level := chunkShift + 1; ; level++ {
		root := [4]int{squares[Point{-1, -1}], squares[Point{0, -1}], squares[Point{-1, 0}], squares[Point{0, 0}]}
		onlyRoot := true
		parents := map[Point][4]int{}
		for at, number := range squares {
			onlyRoot = onlyRoot && Centered(2, 2).Contains(at.X, at.Y)
			parent := Point{at.X >> 1, at.Y >> 1}
			children := parents[parent]
			children[at.X&1+at.Y&1*2] = number
			parents[parent] = children
		}
		if onlyRoot {
			w.node(level, root)
			return
		}
		clear(squares)
		for _, at := range slices.SortedFunc(maps.Keys(parents), readingOrder) {
			squares[at] = w.node(level, parents[at])
		}
	}
}

// tree writes the nodes of a Tree without expanding it.
func (w *quadWriter) tree(t quad.Tree) {
	store := quad.NewStore(t.Store().Planes(), quad.MostBytes, false)
	root, level := t.CopyTo(store).Centered(macrocellShift).Root()
	numbers := map[quad.Node]int{quad.Empty: 0}
	var write func(n quad.Node, level int) int
	write = func(n quad.Node, level int) int {
		number, written := numbers[n]
		if written {
			return number
		}
		if level == quad.LeafLevel {
			var square chunk
			square.addRows(store.Cells(n), 0, quad.LeafSide, 0, 0)
			number = w.square(&square, 0, 0, level)
		} else {
			var children [4]int
			for quarter, child := range store.Children(n) {
				children[quarter] = write(child, level-1)
			}
			number = w.node(level, children)
		}
		numbers[n] = number
		return number
	}
	write(root, level)
}

// chunks writes the squares of a chunk's size, and returns their numbers by position.
func (w *quadWriter) chunks(p *source) (map[Point]int, error) {
	squares := map[Point]int{}
	held := new(Grid) // the chunks that a later band may still add to
	writeAbove := func(row int64) {
		for _, key := range slices.SortedFunc(maps.Keys(held.chunks), readingOrder) {
			if key.Y < row && w.afford(p, len(squares)) == nil {
				squares[key] = w.square(held.chunks[key], 0, 0, chunkShift)
				delete(held.chunks, key)
			}
		}
		held.recent = nil
	}
	for band := range p.bands {
		var planes Planes
		var last int64 = math.MinInt64
		for at, c := range band.words {
			held.add(at.X, at.Y-macrocellShift, c.planes(at.Y&chunkMask, &planes))
			last = at.Y >> chunkShift
		}
		writeAbove(last)
		if err := w.afford(p, len(squares)); err != nil {
			return nil, err
		}
	}
	writeAbove(math.MaxInt64)
	return squares, w.afford(p, len(squares))
}

// quadEntryCost is what a map spends on a node, with its spare room. It is more than
// reading one costs.
const quadEntryCost = 96

func (w *quadWriter) afford(p *source, squares int) error {
	if p.MaxMemory > 0 && int64(len(w.leaves)+len(w.nodes)+squares)*quadEntryCost > p.MaxMemory {
		const format = "as macrocell the pattern exceeds the memory budget of %s, which .rle would not"
		return remedy.MoreMemory.For(fmt.Errorf(format, memory.Format(float64(p.MaxMemory))))
	}
	return nil
}

// square returns the number of part of a chunk. At level 0 that is a cell's state.
func (w *quadWriter) square(c *chunk, x, y int64, level int) int {
	switch {
	case level == 0:
		return int(c.cell(x, y).State)
	case level == leafLevel && !w.multiState:
		var cells leaf
		for row := range int64(8) {
			cells |= leaf(c.lowest[y+row]) >> x & 0xff << (8 * row)
		}
		return w.leaf(cells)
	}
	var children [4]int
	for quarter := range int64(len(children)) {
		children[quarter] = w.square(c, x+quarter&1<<(level-1), y+quarter>>1<<(level-1), level-1)
	}
	return w.node(level, children)
}

func (w *quadWriter) leaf(cells leaf) int {
	if cells != 0 && w.leaves[cells] == 0 {
		var line []byte
		for rows := cells; rows != 0; rows >>= 8 {
			for row := rows & 0xff; row != 0; row >>= 1 {
				line = append(line, ".*"[row&1])
			}
			line = append(line, '$')
		}
		writeLine(w.out, string(line))
		w.leaves[cells] = len(w.leaves) + len(w.nodes) + 1
	}
	return w.leaves[cells]
}

func (w *quadWriter) node(level int, children [4]int) int {
	key := [5]int{level, children[0], children[1], children[2], children[3]}
	if children != [4]int{} && w.nodes[key] == 0 {
		writeLine(w.out, fmt.Sprintf("%d %d %d %d %d", key[0], key[1], key[2], key[3], key[4]))
		w.nodes[key] = len(w.leaves) + len(w.nodes) + 1
	}
	return w.nodes[key]
}
