package quad

import "time"

// Collection empties a store but for the nodes that are kept, which get new numbers. It copies
// those, so it takes no time over the garbage, and it can pause anywhere.
//
// Until Switch the store can only be read. Then it serves the kept trees, but no memo may
// be used or set until the collection has finished.
type Collection struct {
	// Deadline, unless zero, is when the methods give up. Called again, they go on from there.
	Deadline time.Time

	store, from, to *Store
	// By old number. The memo of a branch that has moved is its new number.
	movedBranches  []bool
	movedLeaves    []Node
	copied         int  // since the last look at the clock
	nextMemo       Node // from here on, the memos of the copies are old numbers
	keepsSummaries bool
}

// Collect starts a collection.
func (s *Store) Collect() *Collection {
	old := s.index
	s.index = index{bytes: old.bytes}
	go old.release() // which makes room for the copies, and is too slow to wait for
	c := &Collection{
		store:         s,
		from:          s,
		to:            NewStore(s.planes, s.Limit, s.branches.mapped),
		movedBranches: make([]bool, s.numbered.branches),
		movedLeaves:   make([]Node, s.numbered.leaves),
		nextMemo:      1,
	}
	c.to.CountBy(s.groups)
	return c
}

// Bytes is the memory of what has been kept so far.
func (c *Collection) Bytes() int64 { return c.to.Bytes() }

// moved returns a node's new number, or None if it has not been kept.
func (c *Collection) moved(n Node) Node {
	switch {
	case n == Empty:
		return Empty
	case n > leafBit && c.movedLeaves[n&^leafBit] != Empty:
		return c.movedLeaves[n&^leafBit]
	case n < leafBit && c.movedBranches[n]:
		return c.from.Memo(n)
	}
	return None
}

// late looks at the clock only after some progress.
func (c *Collection) late() bool {
	if c.copied < 256 {
		return false
	}
	c.copied = 0
	return !c.Deadline.IsZero() && time.Now().After(c.Deadline)
}

// keep returns the new number of a node or a note, or None at the deadline.
func (c *Collection) keep(n Node) Node {
	kept := c.moved(n)
	if kept != None || c.late() {
		return kept
	}
	if n > leafBit {
		c.copied++
		c.movedLeaves[n&^leafBit] = c.to.Leaf(c.from.Cells(n))
		return c.movedLeaves[n&^leafBit]
	}
	q := *c.from.Children(n)
	children := len(q)
	if q[3] == None {
		children = 1 // it is a note, and the rest is its key
	}
	for i := range children {
		q[i] = c.keep(q[i])
		if q[i] == None {
			return None
		}
	}
	kept = c.to.join(q)
	if kept >= c.nextMemo {
		c.to.SetMemo(kept, c.from.Memo(n))
	}
	if c.keepsSummaries {
		c.to.summaries.put(kept, c.from.summaries.of(n))
	}
	c.from.SetMemo(n, kept)
	c.movedBranches[n] = true
	c.copied++
	return kept
}

// KeepWithMemo keeps a node and what is remembered for it, and reports whether it got through.
func (c *Collection) KeepWithMemo(n Node) bool {
	kept := c.keep(n)
	if kept == None {
		return false
	}
	memo := c.to.Memo(kept)
	return memo == None || memo == Claimed || c.keep(memo) != None
}

// KeepTree keeps a tree with its summaries, and reports whether it got through.
func (c *Collection) KeepTree(t Tree) bool {
	c.keepsSummaries = true
	defer func() { c.keepsSummaries = false }()
	return c.keep(t.root) != None
}

// Switch puts the copies in the store. Each tree that was kept must then be renumbered.
func (c *Collection) Switch() {
	c.from = new(*c.store)
	*c.store = *c.to
	c.to = c.store
}

// Renumbered returns a kept tree as it is after Switch.
func (c *Collection) Renumbered(t Tree) Tree {
	t.root = c.moved(t.root)
	return t
}

// Renumber changes kept nodes to what they are after Switch.
func (c *Collection) Renumber(nodes []Node) {
	for i, n := range nodes {
		nodes[i] = c.moved(n)
	}
}

// Finish keeps the memos of the nodes that are kept, as long as the store has fewer bytes than
// given. It reports whether it got through.
func (c *Collection) Finish(bytes int64) bool {
	s := c.to
	for ; c.nextMemo < s.numbered.branches; c.nextMemo++ {
		switch memo := s.Memo(c.nextMemo); {
		case c.late():
			return false
		case memo == None || memo == Claimed:
		case s.Bytes() < bytes && c.keep(memo) == None:
			return false
		default:
			s.SetMemo(c.nextMemo, c.moved(memo))
		}
		c.copied++
	}
	go c.from.Close()
	return true
}

// Abandon ends the collection at once, and forgets the memos that it has not got to. Before
// Switch, the store is then only fit to be closed.
func (c *Collection) Abandon() {
	if c.from == c.store {
		c.to.Close()
		return
	}
	for n := c.nextMemo; n < c.to.numbered.branches; n++ {
		c.to.SetMemo(n, None)
	}
	go c.from.Close()
}
