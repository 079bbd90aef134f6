package hashlife

import (
	"slices"
	"time"

	"github.com/lifegl/lifegl/internal/base/quad"
)

// collection frees all but the worlds, the work of an unfinished jump, and as many of the memos
// that follow from those as leave room to go on.
type collection struct {
	*quad.Collection
	toKeep   []quad.Node // what is left of the nodes that the jump needs
	needed   int64       // the bytes of the working world and its jump
	switched bool        // whether the worlds use the copies yet
}

func (sh *shared) startCollection() {
	sh.collection = &collection{Collection: sh.store.Collect(), toKeep: slices.Concat(sh.jumper.needs()...)}
	sh.collections++
}

// keepWorlds is the first part of a collection, and reports whether it got through by the deadline.
func (sh *shared) keepWorlds(working *Universe, deadline time.Time) bool {
	c := sh.collection
	c.Deadline = deadline
	if !c.KeepTree(working.tree) {
		return false
	}
	for ; len(c.toKeep) > 0; c.toKeep = c.toKeep[1:] {
		if !c.KeepWithMemo(c.toKeep[0]) {
			return false
		}
	}
	if c.needed == 0 {
		c.needed = c.Bytes()
	}
	for w := range sh.worlds {
		if !c.KeepTree(w.tree) {
			return false
		}
	}
	c.Switch()
	for w := range sh.worlds {
		w.tree = c.Renumbered(w.tree)
	}
	for _, nodes := range sh.jumper.needs() {
		c.Renumber(nodes)
	}
	sh.jumper.restartMakers()
	c.switched = true
	sh.pinned = sh.store.Bytes() - c.needed
	sh.threshold = min(max(sh.threshold, 3*c.needed), sh.ceiling())
	sh.store.Limit = sh.pinned + sh.ceiling()
	sh.lastSnapshot = sh.store.Mark()
	return true
}

// continueCollection works until the deadline. It reports whether no collection is left, and whether
// this one has shown that the jump leaves too little room.
func (sh *shared) continueCollection(working *Universe, deadline time.Time) (done, tooLittleRoom bool) {
	c := sh.collection
	if c == nil {
		return true, false
	}
	if !c.switched {
		switched := sh.keepWorlds(working, deadline)
		return false, switched && c.needed > sh.threshold/4*3
	}
	c.Deadline = deadline
	if c.Finish(sh.pinned + sh.threshold/2) {
		sh.collection = nil
	}
	return sh.collection == nil, false
}

// makeWritable takes a collection to where nodes can be made again.
func (sh *shared) makeWritable(working *Universe) {
	if sh.collection != nil && !sh.collection.switched {
		sh.keepWorlds(working, time.Time{})
	}
}

func (sh *shared) endCollection(working *Universe) {
	sh.makeWritable(working)
	if sh.collection != nil {
		sh.collection.Abandon()
		sh.collection = nil
		sh.jumper.abandon() // which has lost some of its memos
	}
}

// collectAll keeps nothing but the worlds.
func (sh *shared) collectAll(working *Universe) {
	sh.endCollection(working)
	sh.jumper.abandon()
	sh.startCollection()
	sh.endCollection(working)
}
