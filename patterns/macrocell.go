package patterns

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/rule"
)

const (
	leafLevel = 3
	// deepestLevel is the least that spans every valid coordinate.
	deepestLevel = 62
)

// leaf is 8x8 cells of two states: bit 8y+x is set when that cell is alive.
type leaf uint64

// quadNode is a square of side 2^level. Node 0 is empty at any level.
type quadNode struct {
	level    int8
	used     bool     // whether it is some node's child
	children [4]int32 // at level 1, the states of cells
	cells    leaf     // of a leaf, which has no children
	chunks   float64  // about how many it expands to
}

// quadNodeCost is what the budget is charged for a node.
const quadNodeCost = 48

// macrocellShift is how far below the origin a root has its middle, since Golly's y axis points
// up inside the tree.
const macrocellShift = 1

// quadOrigin returns the top-left cell of a root.
func quadOrigin(level int) Point { return Point{-1 << (level - 1), macrocellShift - 1<<(level-1)} }

// readMacrocell reads a quadtree with a node on each line. Children come before their parents, and the root is last.
func (r *reader) readMacrocell() error {
	r.positioned = true
	nodes := []quadNode{{}}
	err := r.readDataLines(func() error {
		if len(nodes) == 1 {
			if err := r.settleRule(); err != nil {
				return err
			}
		}
		node, err := r.readQuadNode(nodes)
		if err != nil {
			if r.endsAtProse("0123456789.*$") {
				return nil
			}
			return r.errorHere(err)
		}
		nodes = append(nodes, node)
		return r.errorHere(r.affordBytes(float64(len(nodes)-1) * quadNodeCost))
	})
	if err != nil {
		return err
	}
	root := len(nodes) - 1
	if root == 0 {
		r.warnOfCut("there are no cells after the header: the world is empty, or the file is truncated")
		return r.settleRule()
	}
	if nodes[root].level <= leafLevel && root == 1 {
		r.warnOfCut("there is only one leaf, and no node above it: the file may be truncated")
	}
	if r.skimming {
		return nil
	}
	if i := slices.IndexFunc(nodes[1:root], func(n quadNode) bool { return !n.used }); i >= 0 {
		const format = "node %d is no part of the last node, which is the pattern: the file may be truncated"
		r.warnOfCut(fmt.Sprintf(format, i+1))
	}
	if r.table.awaited {
		r.table.build = func() error { return r.buildFrom(nodes) }
		return nil
	}
	return r.errorHere(r.buildFrom(nodes))
}

// buildFrom makes the cells of the last node, as a Tree if that is allowed and else in the grid.
func (r *reader) buildFrom(nodes []quadNode) error {
	root := len(nodes) - 1
	e := expansion{into: r.Cells, nodes: nodes, squares: map[int32]*chunk{}}
	suitsTree := nodes[root].level > chunkShift && r.suitsHashEngine()
	if suitsTree && r.options.Trees {
		store := quad.NewStore(bits.Len(uint(r.Rule.States()-1)), r.options.MaxMemory, false)
		tree := e.tree(store)
		if store.Overflowed() {
			return r.affordBytes(float64(store.Bytes()))
		}
		r.Tree = newTree(tree)
		return nil
	}
	// A few lines can describe more cells than any memory holds.
	if err := r.affordChunks(nodes[root].chunks, false); err != nil {
		if suitsTree {
			return remedy.HashEngine.For(err)
		}
		return err
	}
	e.expand(int32(root), quadOrigin(int(nodes[root].level)))
	return nil
}

// suitsHashEngine reports whether the one engine that runs a Tree could run this pattern.
func (r *reader) suitsHashEngine() bool {
	hasColors := r.options.Color != nil || r.notes.extras.line != 0
	canRun := r.Rule.Require("the hash engine", rule.LifeLike, rule.Generations, rule.History, rule.Table) == nil
	return canRun && !hasColors && r.Rule.World.Shape == rule.Plane
}

func (r *reader) readQuadNode(nodes []quadNode) (quadNode, error) {
	if c := r.Text[0]; c == '.' || c == '*' || c == '$' {
		node, err := readLeaf(r.Text)
		// Among other text, a prompt or a row of stars could pass for a leaf.
		if err == nil && !r.InFirstSection() && (node.cells == 0 || r.Text[len(r.Text)-1] != '$') {
			err = fmt.Errorf("%q is not a whole leaf", lines.Excerpt(r.Text))
		}
		return node, err
	}
	numbers, ok := parseNodeNumbers(r.Text)
	if !ok {
		return quadNode{}, fmt.Errorf("%q is neither a leaf nor a level with four nodes", lines.Excerpt(r.Text))
	}
	if numbers[0] < 1 || numbers[0] > deepestLevel {
		return quadNode{}, fmt.Errorf("level %d is not from 1 to %d: coordinates end at 2^60", numbers[0], deepestLevel)
	}
	node := quadNode{level: int8(numbers[0])}
	for quarter, number := range numbers[1:] {
		if err := r.setChild(&node, quarter, number, nodes); err != nil {
			return node, err
		}
	}
	if node.level <= chunkShift {
		node.chunks = min(node.chunks, 1)
	}
	return node, nil
}

// parseNodeNumbers reads a level and four children.
func parseNodeNumbers(line []byte) (numbers [5]int, ok bool) {
	count := 0
	for field := range bytes.FieldsSeq(line) {
		number, err := strconv.ParseUint(string(field), 10, 31)
		if err != nil || count == len(numbers) {
			return numbers, false
		}
		numbers[count] = int(number)
		count++
	}
	return numbers, count == len(numbers)
}

// setChild resolves a number on a node's line. At level 1, which files with many states use, it is
// a cell's state. Otherwise it is one of the nodes so far.
func (r *reader) setChild(node *quadNode, quarter, number int, nodes []quadNode) error {
	switch {
	case number == 0:
	case node.level == 1:
		state, err := r.ruleState(number)
		node.children[quarter] = int32(state)
		node.chunks += float64(min(state, 1))
		return err
	case number >= len(nodes):
		return fmt.Errorf("reference to node %d, which is not yet defined", number)
	case nodes[number].level != node.level-1:
		return fmt.Errorf("a node of level %d refers to node %d, of level %d", node.level, number, nodes[number].level)
	default:
		nodes[number].used = true
		node.children[quarter] = int32(number)
		node.chunks += nodes[number].chunks
	}
	return nil
}

func readLeaf(text []byte) (quadNode, error) {
	node := quadNode{level: leafLevel}
	x, y := 0, 0
	for _, c := range text {
		switch {
		case c == '$':
			x, y = 0, y+1
			continue
		case c != '.' && c != '*':
			return node, fmt.Errorf("%q is not valid in a leaf", c)
		case c == '*' && (x > 7 || y > 7):
			return node, errors.New("a leaf is larger than 8x8")
		case c == '*':
			node.cells |= 1 << (8*y + x)
			node.chunks = 1
		}
		x++
	}
	return node, nil
}
