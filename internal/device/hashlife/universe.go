// Package hashlife runs a world as a quadtree that remembers what becomes of each of its
// nodes, and so need not compute again whatever it has seen before.
package hashlife

import (
	"errors"
	"fmt"

	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Universe is a running pattern. A method that fails leaves it as it was. A world and its
// clones belong to one goroutine at a time.
type Universe struct {
	shared         *shared
	tree           quad.Tree
	rule           rule.Rule
	seed           uint64
	generation     int64
	pace           pace
	isSnapshot     bool
	staysUnaligned bool // see align
	measured       bool // whether it has been measured since its last jump
}

// Check returns why a tree cannot run a rule, or nil.
func Check(r rule.Rule, colored bool) error {
	if r.Random() {
		return errors.New("the hash engine cannot run the random three-state rule, under which nothing repeats")
	}
	if err := r.Require("the hash engine", rule.LifeLike, rule.Generations, rule.History, rule.Table); err != nil {
		return err
	}
	switch {
	case colored:
		return errors.New("the hash engine cannot run colour inheritance")
	case r.World.Shape != rule.Plane:
		return fmt.Errorf("the hash engine runs only on the unbounded plane, and not in the world %s", r.World)
	}
	return r.Validate(false)
}

// New starts a world from a pattern's cells or its tree. A budget of 0 is half the RAM.
func New(from *patterns.Stream, budget int64) (*Universe, error) {
	if err := Check(from.Rule, from.Colored); err != nil {
		return nil, err
	}
	if from.Generation < 0 {
		return nil, fmt.Errorf("generation %d is negative", from.Generation)
	}
	if budget <= 0 {
		budget = memory.DefaultBudget()
	}
	sh := newShared(tile.KindOf(from.Rule, false).Planes, budget)
	sh.store.CountBy(view.GroupsOf(from.Rule))
	w := sh.add(&Universe{tree: sh.store.EmptyTree(), rule: from.Rule, seed: from.Seed, generation: from.Generation})
	if err := w.Paste(from); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Clone returns a copy that shares the world's nodes, and all that is remembered of them.
func (w *Universe) Clone() *Universe {
	return w.shared.add(&Universe{
		tree: w.tree, rule: w.rule, seed: w.seed, generation: w.generation, staysUnaligned: w.staysUnaligned,
	})
}

// Snapshot is Clone for a world that is only kept, and read or cloned. It also returns the bytes
// of the nodes that are new since the last, which is about what keeping it costs.
func (w *Universe) Snapshot() (kept *Universe, bytes int64) {
	kept = w.Clone()
	kept.isSnapshot = true
	bytes = w.tree.BytesSince(w.shared.lastSnapshot)
	w.shared.lastSnapshot = w.shared.store.Mark()
	return kept, bytes
}

// Close frees the world. Its clones live on.
func (w *Universe) Close() { w.shared.remove(w) }

// Rule returns the world's rule.
func (w *Universe) Rule() rule.Rule { return w.rule }

// Seed returns the pattern's seed, which no rule of a tree uses.
func (w *Universe) Seed() uint64 { return w.seed }

// Generation returns the number of the current generation.
func (w *Universe) Generation() int64 { return w.generation }

// SetRule changes the rule, to one with as many states, and the seed.
func (w *Universe) SetRule(r rule.Rule, seed uint64) error {
	if err := Check(r, false); err != nil {
		return err
	}
	if r.States() != w.rule.States() || view.GroupsOf(r) != view.GroupsOf(w.rule) {
		return fmt.Errorf("changing %s to %s needs a new world", w.rule, r)
	}
	w.rule, w.seed = r, seed
	w.pace = pace{}
	return nil
}
