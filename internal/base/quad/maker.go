package quad

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"sync/atomic"
)

// Maker is one thread's means of adding nodes to a store. Several may work at once, without locks, in the room
// that Reserve has made. Nothing else may change the store meanwhile.
//
// Finding a node takes two reads from main memory, each as slow as hundreds of instructions. So a Maker takes many
// nodes at a time, and touches all that it will need in a tight loop, in which those reads overlap.
type Maker struct {
	// Unless this is set, it takes one number at a time, and so leaves none unused.
	takesBlocks      bool
	branches, leaves block
	lookups          []lookup
	picked           []Node
	touched          uint32 // keeps the compiler from dropping the early reads
}

// lookup is a search for a node.
type lookup struct {
	hash   uint64
	bucket *bucket
}

// block is the numbers that a Maker has taken and not yet used.
type block struct{ next, end Node }

// The sizes of blocks, which keep the threads off each other's cache lines.
const branchBlock, leafBlock = 64, 8

// Restart drops the numbers in hand. It must follow a Collection, and a Mark that is to be exact.
func (m *Maker) Restart() {
	m.takesBlocks = true
	m.branches, m.leaves = block{}, block{}
}

// refill takes more numbers from the store's count if the block has none, and reports whether it did.
func (m *Maker) refill(b *block, numbered *Node, size uint32) bool {
	if b.next < b.end {
		return false
	}
	if !m.takesBlocks {
		size = 1
	}
	b.end = Node(atomic.AddUint32((*uint32)(numbered), size))
	b.next = b.end - Node(size)
	return true
}

func (q *Quarters) empty() bool { return q[0]|q[1]|q[2]|q[3] == Empty }

func (q *Quarters) top() uint64    { return uint64(q[0]) | uint64(q[1])<<32 }
func (q *Quarters) bottom() uint64 { return uint64(q[2]) | uint64(q[3])<<32 }

func (q *Quarters) hash() uint64 {
	high, low := bits.Mul64(q.top()^0xa0761d6478bd642f, q.bottom()^0xe7037ed1a0b428db)
	return (high ^ low) * 0x9e3779b97f4a7c15
}

var leafSeed = maphash.MakeSeed()

func hashOfCells(cells []Plane) (hash uint64) {
	for p := range cells {
		hash = 3*hash + maphash.Comparable(leafSeed, cells[p])
	}
	return hash
}

func (s *Store) findBranch(m *Maker, hash uint64, q *Quarters) Node {
	part, tag := s.index.locate(hash)
	slots := part.slots
	for at := part.home(tag); ; at = (at + 1) & (len(slots) - 1) {
		if slots[at].load() == 0 {
			if m.refill(&m.branches, &s.numbered.branches, branchBlock) {
				s.branches.prepare(int(m.branches.next), int(m.branches.end))
			}
			n := m.branches.next
			made := &s.branches.items[n]
			made.Quarters, made.memo = *q, None
			if slots[at].fill(slotOf(tag, n)) {
				m.branches.next++
				return n
			}
		}
		if found := slots[at].load(); found.tag() == tag && found.node() < leafBit && *s.Children(found.node()) == *q {
			return found.node()
		}
	}
}

func (s *Store) findLeaf(m *Maker, hash uint64, cells []Plane) Node {
	if !slices.ContainsFunc(cells, func(plane Plane) bool { return plane != Plane{} }) {
		return Empty
	}
	part, tag := s.index.locate(hash)
	slots := part.slots
	for at := part.home(tag); ; at = (at + 1) & (len(slots) - 1) {
		if slots[at].load() == 0 {
			m.refill(&m.leaves, &s.numbered.leaves, leafBlock)
			n := leafBit | m.leaves.next
			copy(s.Cells(n), cells)
			if slots[at].fill(slotOf(tag, n)) {
				m.leaves.next++
				return n
			}
		}
		found := slots[at].load()
		if found.tag() == tag && found.node() > leafBit && slices.Equal(s.Cells(found.node()), cells) {
			return found.node()
		}
	}
}

// The loops below have no "if" that is hard to predict, since each wrong guess holds up the reads after it.

// JoinAll is Join for each of some dozens of quarters.
func (s *Store) JoinAll(m *Maker, nodes []Node, quarters []Quarters) {
	lookups, nodes := m.newLookups(len(quarters)), nodes[:len(quarters)]
	for i := range quarters {
		lookups[i].start(&s.index, quarters[i].hash())
	}
	m.guessAll(nodes, lookups)
	for i, n := range nodes {
		nodes[i] = n & (n>>31 - 1) // a leaf becomes Empty
	}
	s.Touch(m, nodes)
	wrong, count := m.newPicked(len(nodes)), 0
	branches := s.branches.items
	for i, n := range nodes {
		got, want := &branches[n].Quarters, &quarters[i]
		wrong[count] = Node(i)
		count += oneIf((got.top()^want.top())|(got.bottom()^want.bottom()) != 0)
	}
	for _, i := range wrong[:count] {
		nodes[i] = Empty
		if !quarters[i].empty() {
			nodes[i] = s.findBranch(m, lookups[i].hash, &quarters[i])
		}
	}
}

// LeafAll is Leaf for each of some leaves, whose planes follow one another.
func (s *Store) LeafAll(m *Maker, leaves []Node, cells []Plane) {
	lookups := m.newLookups(len(leaves))
	for i := range leaves {
		lookups[i].start(&s.index, hashOfCells(cells[i*s.planes:][:s.planes]))
	}
	m.guessAll(leaves, lookups)
	s.TouchLeaves(m, leaves)
	for i := range leaves {
		leaves[i] = s.findLeaf(m, lookups[i].hash, cells[i*s.planes:][:s.planes])
	}
}

// ClaimAll makes the memos of the nodes Claimed where they are None, and appends those nodes to a list.
func (s *Store) ClaimAll(m *Maker, claimed, nodes []Node) []Node {
	free, count := m.newPicked(len(nodes)), 0
	branches := s.branches.items
	for _, n := range nodes {
		free[count] = n
		count += oneIf(branches[n].memo.load() == None)
	}
	from := len(claimed)
	claimed = append(claimed, free[:count]...)
	for _, n := range free[:count] {
		claimed[from] = n
		from += oneIf(atomic.CompareAndSwapUint32((*uint32)(&branches[n].memo), uint32(None), uint32(Claimed)))
	}
	return claimed[:from]
}

// oneIf compiles to no jump.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (m *Maker) newLookups(n int) []lookup {
	m.lookups = slices.Grow(m.lookups[:0], n)
	return m.lookups[:n]
}

func (m *Maker) newPicked(n int) []Node {
	m.picked = slices.Grow(m.picked[:0], n)
	return m.picked[:n]
}

func (l *lookup) start(x *index, hash uint64) {
	part, tag := x.locate(hash)
	l.hash, l.bucket = hash, (*bucket)(part.slots[part.home(tag):])
}

// guessAll finds the node in each lookup's bucket that has its tag, or Empty.
func (m *Maker) guessAll(nodes []Node, lookups []lookup) {
	var touched slot
	for i := range lookups {
		touched |= lookups[i].bucket[0].load()
	}
	m.touched = uint32(touched)
	nodes = nodes[:len(lookups)]
	for i, l := range lookups {
		// Without its tag, a slot that matches is a node. The others are larger than any.
		tag, b := slot(l.hash>>32<<32), l.bucket
		least := min(b[0].load()^tag, b[1].load()^tag, b[2].load()^tag, b[3].load()^tag)
		nodes[i] = least.node() & -Node(oneIf(least.tag() == 0))
	}
}

// Touch brings nodes that are no leaves into the cache.
func (s *Store) Touch(m *Maker, nodes []Node) {
	var touched uint32
	branches := s.branches.items
	for _, n := range nodes {
		b := &branches[n]
		touched |= uint32(b.Quarters[0] | b.memo.load())
	}
	m.touched = touched
}

// TouchLeaves brings the first plane of those of the nodes that are leaves into the cache.
func (s *Store) TouchLeaves(m *Maker, nodes []Node) {
	var touched uint32
	for _, n := range nodes {
		isLeaf := -(n >> 31)
		plane := &s.leaves.items[int(n&isLeaf&^leafBit)*s.planes]
		touched |= plane[0] | plane[LeafSide-1]
	}
	m.touched = touched
}
