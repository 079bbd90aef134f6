// Package quad holds cells in quadtrees whose equal parts are one node. It knows no rule.
package quad

import (
	"sync/atomic"

	"golang.org/x/sys/cpu"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// A node of level n is a square of side 2^n.
const (
	LeafLevel = 5
	LeafSide  = 1 << LeafLevel
)

// Node is an index into a Store. It tells its level only by its children.
type Node uint32

const (
	// Empty is the node without cells, at every level.
	Empty Node = 0
	// None is no node.
	None = leafBit
	// Claimed is the memo of a node whose result is being worked out.
	Claimed = ^Node(0)

	leafBit Node = 1 << 31
)

func (n *Node) load() Node { return Node(atomic.LoadUint32((*uint32)(n))) }

// Quarters are a node's children, in reading order.
type Quarters [4]Node

// Set is quicker than assigning a literal, which the compiler builds elsewhere and then copies.
func (q *Quarters) Set(a, b, c, d Node) { q[0], q[1], q[2], q[3] = a, b, c, d }

// Plane is one bit of the states of a leaf's cells. Bit x of a row is its cell x.
type Plane [LeafSide]uint32

// branch is a node above the leaves, or a note: a node, a key in two halves, and None.
type branch struct {
	Quarters
	memo Node
}

// Store is the nodes of some trees. A node never changes, and only a Collection removes any.
// It belongs to one goroutine at a time, but for the work of Makers.
type Store struct {
	// Limit is the bytes at which edits give up. See Overflowed.
	Limit int64

	planes     int
	branches   array[branch]
	leaves     array[Plane]
	index      index
	groups     automaton.Groups
	summaries  summaries
	overflowed bool
	maker      Maker // for Join and Leaf

	// Threads keep changing the count of the numbers given out, so it has a cache line to itself.
	_        cpu.CacheLinePad
	numbered Mark
	_        cpu.CacheLinePad
}

// NewStore returns a store for cells of so many planes. A mapped one can grow large without
// copying, and must be closed.
func NewStore(planes int, limit int64, mapped bool) *Store {
	s := &Store{Limit: limit, planes: planes, numbered: Mark{branches: 1, leaves: 1}}
	s.branches.mapped, s.leaves.mapped = mapped, mapped
	s.branches.grow(1)
	s.leaves.grow(planes)
	s.index.start(mapped)
	return s
}

// Close frees the memory. No tree of the store may be used afterwards.
func (s *Store) Close() {
	s.branches.release()
	s.leaves.release()
	s.index.release()
}

// Planes is how many a leaf has.
func (s *Store) Planes() int { return s.planes }

const (
	branchBytes = 20
	planeBytes  = 4 * LeafSide
	// MostBytes keeps the nodes few enough for their indices.
	MostBytes = branchBytes << 31
)

// mostIndexBytes is for each node, in an index that is not small. A small one has some spare slots beyond that.
const mostIndexBytes = 3 * slotBytes

// Bytes is the memory in use, without those spare slots.
func (s *Store) Bytes() int64 {
	branches, leaves := int64(s.numbered.branches.load()), int64(s.numbered.leaves.load())
	indexBytes := min(s.index.bytes, (branches+leaves)*mostIndexBytes)
	return branches*branchBytes + leaves*int64(s.planes)*planeBytes + indexBytes
}

// Children returns the quarters of a node that is no leaf.
func (s *Store) Children(n Node) *Quarters { return &s.branches.items[n].Quarters }

// Cells returns the planes of a leaf, which stay valid until the next is made.
func (s *Store) Cells(leaf Node) []Plane {
	return s.leaves.items[int(leaf&^leafBit)*s.planes:][:s.planes]
}

// Memo returns the node that is remembered for a node or a note, or None.
func (s *Store) Memo(n Node) Node { return s.branches.items[n].memo.load() }

// SetMemo remembers a node.
func (s *Store) SetMemo(n, memo Node) { s.branches.items[n].memo = memo }

// PublishMemo is SetMemo for a node that other threads may be looking at.
func (s *Store) PublishMemo(n, memo Node) {
	atomic.StoreUint32((*uint32)(&s.branches.items[n].memo), uint32(memo))
}

// ForgetMemos makes every memo None.
func (s *Store) ForgetMemos() {
	for n := Node(1); n < s.numbered.branches; n++ {
		s.branches.items[n].memo = None
	}
}

// Note returns the quarters of a note, which is a place for one more memo about a node, under a key.
// Empty needs no notes.
func Note(n Node, key uint64) Quarters {
	if n == Empty {
		return Quarters{}
	}
	return Quarters{n, Node(key), Node(key >> 32), None}
}

// Room is what each of some threads may add to a store.
type Room struct{ Branches, Leaves, Threads int }

func (r Room) inAll() (branches, leaves int) {
	return r.Threads * (r.Branches + branchBlock), r.Threads * (r.Leaves + leafBlock)
}

// Reserve makes room for Makers. None may be at work.
func (s *Store) Reserve(r Room) {
	branches, leaves := r.inAll()
	s.reserve(branches, leaves, r.Threads)
}

// Has reports whether there is still so much room. Makers may be at work.
func (s *Store) Has(r Room) bool {
	branches, leaves := r.inAll()
	branches += int(s.numbered.branches.load())
	leaves += int(s.numbered.leaves.load())
	return branches <= len(s.branches.items) && leaves*s.planes <= len(s.leaves.items) &&
		branches+leaves <= s.index.capacity
}

func (s *Store) reserve(branches, leaves, threads int) {
	branches += int(s.numbered.branches)
	leaves += int(s.numbered.leaves)
	s.branches.grow(branches)
	s.leaves.grow(leaves * s.planes)
	s.index.reserve(branches+leaves, threads)
}

// Join returns the node with these quarters.
func (s *Store) Join(a, b, c, d Node) Node { return s.join(Quarters{a, b, c, d}) }

func (s *Store) join(q Quarters) Node {
	if q.empty() {
		return Empty
	}
	s.reserve(1, 0, 1)
	return s.findBranch(&s.maker, q.hash(), &q)
}

// Leaf returns the leaf with these cells, of which there must be Planes.
func (s *Store) Leaf(cells []Plane) Node {
	s.reserve(0, 1, 1)
	return s.findLeaf(&s.maker, hashOfCells(cells), cells)
}

// Full reports whether an edit must give up.
func (s *Store) Full() bool {
	s.overflowed = s.overflowed || s.Bytes() > s.Limit
	return s.overflowed
}

// Overflowed reports whether an edit has reached the limit since the last call. The trees
// that were made meanwhile then lack cells.
func (s *Store) Overflowed() bool {
	defer func() { s.overflowed = false }()
	return s.overflowed
}
