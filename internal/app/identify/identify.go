// Package identify says what a pattern is: a still life, an oscillator, a spaceship, a gun or a
// puffer, or when it settles and into what. Each answer is proved cell for cell.
//
// It first tries whether a small pattern simply comes back (cycle.go, early.go). Otherwise it runs the world until
// an until.Watch proves that it has settled (end.go), or its population leads to a proof of growth (growth.go).
// It then goes back, to find the first generation from which that holds (rewind.go).
package identify

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/app/until"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// DefaultLimit is past the longest-lived of Life's small patterns.
const DefaultLimit = 100_000

// mostCells keeps the lists of cells that proofs need within a gigabyte or two.
const mostCells = 1 << 24

// Options bound the search.
type Options struct {
	Limit int64 // in generations
	// Thrifty gives up early on an unbounded world that explodes.
	Thrifty bool
	// Classify fills in the answer's Species.
	Classify bool
	// Progress, unless it is nil, is told how many more generations of the search are done.
	Progress func(generations int64)
}

// Crowd is the population past which a pattern that started with so many cells has exploded.
func Crowd(population int64) int64 { return 1<<15 + 4*min(population, 1<<60) }

// Check reports why nothing under the rule can be identified.
func Check(r rule.Rule) error {
	if r.Random() {
		return fmt.Errorf("%s is random, so no pattern provably repeats under it", r.Body())
	}
	return r.Require("identify", object.Families...)
}

// search is the work on one world.
type search struct {
	Options
	ctx     context.Context
	world   *sim.Simulation
	space   *object.Space
	plane   *object.Space // the same rule, with no edges
	start   int64         // the generation at which the search began
	initial *sim.Snapshot // the world at that generation
	answer  Answer
}

// World identifies a world without colours, and leaves it at any generation.
func World(ctx context.Context, w *sim.Simulation, options Options) (Answer, error) {
	if err := Check(w.Rule()); err != nil {
		return Answer{}, err
	}
	if w.ActingRule() != w.Rule() {
		return withoutHistory(ctx, w, options)
	}
	initial, err := w.Snapshot(math.MaxInt64)
	if err != nil {
		return Answer{}, err
	}
	defer initial.Close()
	onPlane := w.Rule()
	onPlane.World = rule.World{}
	options.Limit = min(options.Limit, math.MaxInt64-w.Generation())
	s := &search{
		Options: options, ctx: ctx, world: w, start: w.Generation(), initial: initial,
		space: object.NewSpace(w.Rule()), plane: object.NewSpace(onPlane),
	}
	err = s.run()
	if errors.Is(err, remedy.MoreMemory) || errors.As(err, new(*engine.MemoryError)) {
		err = s.giveUp(Answer{Reason: "it outgrew the memory budget"})
	} else if errors.Is(err, context.Canceled) {
		err = nil // ctx.Err says the same below
	}
	s.answer.Rule = w.Rule().String()
	s.answer.Name = object.Name(s.answer.Apgcode)
	// Work that was cut short looks like a failed proof, so the context is always asked.
	return s.answer, errors.Join(ctx.Err(), w.Err(), err)
}

// withoutHistory is World for marks without walls, which leave the live cells to their two-state rule.
func withoutHistory(ctx context.Context, w *sim.Simulation, options Options) (Answer, error) {
	plain, err := w.WithoutHistory()
	if err != nil {
		return Answer{}, err
	}
	defer plain.Close()
	answer, err := World(ctx, plain, options)
	answer.Rule = w.Rule().String()
	return answer, err
}

func (s *search) age() int64          { return s.world.Generation() - s.start }
func (s *search) cells() object.Cells { return object.CellsOf(s.grid()) }

// size is how many cells a proof must list, which takes in any walls. It is 0 once no cell lives.
func (s *search) size() int64 { return s.world.Acting().Population() }

// grid has the walls, but no marks.
func (s *search) grid() *patterns.Grid {
	acting := s.world.Acting()
	return acting.Cells(acting.Bounds())
}

// count adds up the apgcodes of objects.
func (s *search) count(space *object.Space, objects []object.Object) map[string]int64 {
	free, walled := space.WithoutWalls(objects)
	counts := space.Unwalled().Count(s.ctx, free)
	if walled > 0 {
		counts[Other] = walled
	}
	return counts
}

func (s *search) classify(space *object.Space, objects []object.Object) {
	if s.Classify {
		free, _ := space.WithoutWalls(objects)
		s.answer.Species = space.Unwalled().Classify(s.ctx, free)
	}
}

// giveUp takes an answer with only its reason filled in. It returns nil, because Unknown is no error.
func (s *search) giveUp(why Answer) error {
	s.answer = why
	s.answer.Kind = Unknown
	s.answer.Generation = s.world.Generation()
	return nil
}

func (s *search) run() error {
	if found, err := s.repeatsAtOnce(); found || err != nil {
		return err
	}
	w := s.world
	watch := until.NewWatch(w.Rule(), s.start)
	growth := growthWatch{search: s, nextTry: firstTry, effortLeft: growthEffort}
	explosion := Crowd(w.Population())
	for {
		s.answer.Generation = w.Generation()
		peak := max(growth.peak, w.Population())
		atLimit := s.age() == s.Limit
		switch {
		case s.Thrifty && peak > explosion && !w.Rule().World.Finite():
			reason := "it grew to " + figures.Count(peak, "cell") + " in " + figures.Count(s.age(), "generation")
			return s.giveUp(Answer{Reason: reason, Exploded: true})
		case s.size() > mostCells:
			return s.giveUp(Answer{Reason: "it has more than " + figures.Count(mostCells, "cell"), TooLarge: true})
		case w.Generation() == watch.Next() && watch.Look(s.ctx, w.Acting()),
			atLimit && watch.LastLook(s.ctx, w.Acting(), w.Generation()):
			return s.describeEnd(watch)
		}
		if g, proved := growth.tryProof(); proved {
			return s.describeGrowth(&g)
		}
		if atLimit {
			return s.giveUp(Answer{Reason: "nothing was proved in " + figures.Count(s.Limit, "generation")})
		}
		stride := min(watch.Next()-w.Generation(), s.Limit-s.age())
		if err := growth.step(stride); err != nil {
			return err
		}
		if s.Progress != nil {
			s.Progress(stride)
		}
	}
}
