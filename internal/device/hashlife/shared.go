package hashlife

import (
	"fmt"

	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/base/remedy"
)

// firstThreshold spares a run of many short jumps from filling the budget with garbage.
const firstThreshold = 1 << 30

// shared is what a world and its clones have in common: the store of their nodes, and its collection. The
// budget is for the world that is being stepped. What only the others hold comes on top, and is for their
// owner to limit.
type shared struct {
	store   *quad.Store
	worlds  map[*Universe]bool
	jumper  *jumper
	jumping *Universe // the world that last used the jumper

	budget       int64
	pinned       int64       // the bytes that only the other worlds hold
	threshold    int64       // the bytes beyond those at which a collection is due
	collection   *collection // under way, or nil
	collections  int
	lastSnapshot quad.Mark // the nodes that are newer belong to no snapshot's bytes yet
}

func newShared(planes int, budget int64) *shared {
	sh := &shared{worlds: map[*Universe]bool{}, budget: min(budget, quad.MostBytes/2)}
	sh.store = quad.NewStore(planes, sh.ceiling(), true)
	sh.threshold = min(firstThreshold, sh.ceiling())
	sh.jumper = newJumper(sh.store)
	return sh
}

// ceiling is the most that the store may take. The rest of the budget is for a collection's copies, which also
// get the room of the old index.
func (sh *shared) ceiling() int64 { return sh.budget / 4 * 3 }

func (sh *shared) add(w *Universe) *Universe {
	w.shared = sh
	sh.worlds[w] = true
	return w
}

// remove frees the store with the last world. If only snapshots are left, it frees all that they do not need.
func (sh *shared) remove(gone *Universe) {
	if !sh.worlds[gone] {
		return
	}
	delete(sh.worlds, gone)
	var snapshot *Universe
	for snapshot = range sh.worlds {
		if !snapshot.isSnapshot {
			return
		}
	}
	if snapshot == nil {
		if sh.collection != nil {
			sh.collection.Abandon()
		}
		sh.store.Close()
	} else if !gone.isSnapshot {
		sh.collectAll(snapshot)
	}
}

func (sh *shared) errFull() error {
	const format = "the world needs more memory than the budget of %s, even as a tree"
	return remedy.MoreMemory.For(fmt.Errorf(format, memory.Format(float64(sh.budget))))
}

// edit gives the world the tree that alter makes of it, if need be after a collection.
func (w *Universe) edit(alter func() (quad.Tree, error)) error {
	sh := w.shared
	sh.makeWritable(w)
	tree, err := alter()
	if sh.store.Overflowed() {
		sh.collectAll(w)
		tree, err = alter()
		if sh.store.Overflowed() {
			err = sh.errFull()
		}
	}
	if err == nil {
		w.tree, w.pace = tree, pace{}
	}
	return err
}

// Budget is the most memory for the world and its memos.
func (w *Universe) Budget() int64 { return w.shared.budget }

// SetBudget takes effect from the next edit or jump.
func (w *Universe) SetBudget(budget int64) {
	sh := w.shared
	sh.budget = min(budget, quad.MostBytes/2)
	sh.threshold = min(max(sh.threshold, firstThreshold), sh.ceiling())
	sh.store.Limit = sh.pinned + sh.ceiling()
}

// HeldBytes is the memory of all the nodes and memos, those of snapshots too.
func (w *Universe) HeldBytes() int64 { return w.shared.store.Bytes() }

// OwnBytes is about the memory of the world's present tree.
func (w *Universe) OwnBytes() int64 { return w.tree.BytesSince(quad.Mark{}) }
