// Package census runs apgsearch's soups, and counts the objects that they leave.
//
// A soup normally runs on a field (field.go), which is far cheaper to start than a world. One that
// outgrows the field runs again on an engine, and package identify says what it is.
package census

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/internal/app/shard"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/rule"
)

// Kind is the name of this kind of search in its shards.
const Kind = "census"

// Search is a census, or a part of one.
type Search struct {
	Root  string
	Soups int64
	Rule  rule.Rule
	Limit int64 // the generations after which a soup counts as Unsettled
	Part  shard.Part

	// Kept is what an earlier run of the same part has counted.
	Kept Result
	// Save, unless it is nil, gets the sum so far after a second, and then ever more seldom.
	Save func(Result)
}

// The times between two calls of Save.
const (
	firstRound   = time.Second
	longestRound = time.Minute
)

// Check reports why a rule has no census.
func Check(r rule.Rule) error {
	switch {
	case r.Family() == rule.Generations || r.Family() == rule.ThreeState:
		return fmt.Errorf("a census needs a rule with two states, and %s has %d", r.Body(), r.States())
	case r.Family() != rule.LifeLike:
		return r.Require("a census", rule.LifeLike)
	case r.World != rule.World{}:
		return fmt.Errorf("soups run on the unbounded plane, so leave %s off the rule", r.World)
	}
	return nil
}

// Result is the sum over the first soups of a part.
type Result struct {
	Tally
	Done int64
}

// Run searches on every core or, unless it is nil, one soup at a time on an engine. When the
// context ends it finishes the soups that are begun, and that is no error.
func (s *Search) Run(ctx context.Context, on *sim.Engine, progress func(soups int64)) (Result, error) {
	if on != nil {
		return s.run(ctx, []*searcher{s.newSearcher(on, nil)}, progress)
	}
	return s.runFields(ctx, machine.Native(), progress)
}

func (s *Search) runFields(ctx context.Context, target machine.Target, progress func(soups int64)) (Result, error) {
	k := compile(s.Rule, target)
	searchers := make([]*searcher, runtime.GOMAXPROCS(0))
	for i := range searchers {
		e, err := sim.Open(sim.CPU, gpu.Options{})
		if err != nil {
			return Result{}, err
		}
		defer e.Close()
		searchers[i] = s.newSearcher(e, k)
	}
	return s.run(ctx, searchers, progress)
}

// newSearcher makes a searcher that runs every soup on the engine if the kernel is nil.
func (s *Search) newSearcher(e *sim.Engine, k *kernel) *searcher {
	return &searcher{Search: s, tally: Tally{}, engine: e, space: object.NewSpace(s.Rule), field: field{kernel: k}}
}

// run works in rounds. Between them no soup is under way, so the sum is that of the first soups.
func (s *Search) run(ctx context.Context, searchers []*searcher, progress func(soups int64)) (Result, error) {
	done := s.Kept.Done
	for length := firstRound; ; length = min(2*length, longestRound) {
		round, cancel := context.WithTimeout(ctx, length)
		var err error
		done, err = s.runRound(round, searchers, done, progress)
		cancel()
		sum := Result{Tally: Tally{}, Done: done}
		sum.addAll(s.Kept.Tally)
		for _, w := range searchers {
			sum.addAll(w.tally)
		}
		if err != nil || ctx.Err() != nil || s.IsFinished(sum) {
			return sum, err
		}
		if s.Save != nil {
			s.Save(sum)
		}
	}
}

// IsFinished reports whether a result has all the soups of the part.
func (s *Search) IsFinished(r Result) bool { return r.Done == s.Part.Count(s.Soups) }

// runRound takes soups from the given one on until the context ends, and returns how far it got. It keeps
// the first searcher on this goroutine, which a GPU belongs to.
func (s *Search) runRound(ctx context.Context, searchers []*searcher, from int64, progress func(int64)) (int64, error) {
	uncancelled := context.WithoutCancel(ctx) // a soup that is begun is finished
	soups := s.Part.Count(s.Soups)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var taken atomic.Int64
	taken.Store(from)
	reported := from
	errs := make([]error, len(searchers))
	work := func(worker int) {
		for ctx.Err() == nil {
			i := taken.Add(1) - 1
			if i >= soups {
				return
			}
			if err := searchers[worker].search(uncancelled, s.Part.Item(i)); err != nil {
				errs[worker] = fmt.Errorf("soup %d: %w", s.Part.Item(i), err)
				stop()
			} else if worker == 0 {
				progress(i + 1 - reported)
				reported = i + 1
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < len(searchers); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	done := min(taken.Load(), soups)
	progress(done - reported)
	return done, cmp.Or(errs...)
}
