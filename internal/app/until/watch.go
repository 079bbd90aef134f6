package until

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Subject is the world that a Watch looks at. A Watch asks for cells only when the numbers suggest a repeat.
// Under History it must hide the marks, as Simulation.Acting does.
type Subject interface {
	Population() int64
	Checksum() uint64
	Bounds() patterns.Rect
	Cells(area patterns.Rect) *patterns.Grid
}

// Stride divides the age of a world at every look.
const Stride = 64

// Larger worlds are not looked into: a tree can hold more cells than could ever be read.
const (
	mostCompared   = 1 << 28
	mostTakenApart = 1 << 21
)

// Watch decides that a world has settled, from looks at generations of its own choice. It has two proofs:
// that the whole world comes back cell for cell, and that it has fallen apart into objects that never meet.
// Both are costly, so it tries them only when the world's numbers repeat.
type Watch struct {
	// Once it has settled, either the whole world repeats after Repeat generations, which is a
	// multiple of its period, or Repeat is 0 and Ash is all that is left.
	Repeat int64
	Ash    []object.Object

	rule  rule.Rule
	start int64 // the first generation
	age   int64 // the generations from there to the next look

	seen      map[uint64]int64 // the latest age with each fingerprint
	candidate *candidate

	space       *object.Space
	populations []int64 // at the latest looks of the present stride
	nextAshTry  int64   // the age before which repeating populations do not lead to another try
}

// candidate is a copy of the world, kept because its fingerprint had been seen before. If the world
// does repeat, these very cells will come again.
type candidate struct {
	cells         *patterns.Grid
	fingerprint   uint64
	made, expires int64 // ages
}

// NewWatch watches a world under a rule that is not random. Its first look is at the start.
func NewWatch(r rule.Rule, start int64) *Watch {
	return &Watch{rule: r, start: start, seen: map[uint64]int64{}}
}

// Next is the generation of the next look.
func (w *Watch) Next() int64 {
	return int64(min(uint64(w.start)+uint64(w.age), math.MaxInt64))
}

// strideAt is the generations between looks. It is about the square root of the age, so looks take an ever
// smaller share of the time and still find any period. From 2^26 on it grows with the age itself, with
// 8192 looks in each doubling, because HashLife is fast only in long steps.
func strideAt(age int64) int64 {
	doublings := max(bits.Len64(uint64(age))-1, 0)
	return max(Stride, int64(1)<<max(doublings/2, doublings-13))
}

// SkipTo leaves out the looks before a generation.
func (w *Watch) SkipTo(generation int64) {
	if age := generation - w.start; age > w.age {
		stride := strideAt(age)
		w.age = (age + stride - 1) / stride * stride
		w.candidate, w.populations = nil, nil
	}
}

// Look reports whether the world, which must be at the Next generation, is proved to repeat for
// ever, escaping spaceships aside. If the context ends, it may miss that.
func (w *Watch) Look(ctx context.Context, world Subject) (settled bool) {
	switch population := world.Population(); {
	case population == 0 && !w.rule.FillsEmptySpace():
		settled = true
	case population < 0 || population > mostCompared:
		w.populations = nil
	case w.rule.World.Finite():
		settled = w.repeats(world, world.Checksum())
	default:
		settled = w.lookAtUnbounded(ctx, world, population)
	}
	stride := strideAt(w.age)
	w.age += stride
	if strideAt(w.age) != stride {
		w.populations = nil
	}
	return settled
}

func (w *Watch) lookAtUnbounded(ctx context.Context, world Subject, population int64) (settled bool) {
	lag := w.notePopulation(population)
	if lag > 0 {
		// A checksum depends on where the cells lie, and would miss a spaceship. So the size is the fingerprint.
		size := world.Bounds()
		if w.repeats(world, uint64(population<<32^size.Width<<16^size.Height)) {
			return true
		}
	}
	return population <= mostTakenApart && w.isAsh(ctx, world, population, lag)
}

// LastLook is one more try, at any generation, for a caller that would otherwise give up.
func (w *Watch) LastLook(ctx context.Context, world Subject, generation int64) (settled bool) {
	population := world.Population()
	if population == 0 || w.rule.World.Finite() || population > mostTakenApart {
		return population == 0 && !w.rule.FillsEmptySpace()
	}
	return w.takeApart(ctx, world, generation, min(max(1<<18/population, 4), Stride))
}

// repeats reports whether the world equals the candidate. A fingerprint that comes again makes a new candidate.
func (w *Watch) repeats(world Subject, fingerprint uint64) bool {
	if c := w.candidate; c != nil && c.fingerprint == fingerprint {
		move, same := Moved(c.cells, world.Cells(world.Bounds()))
		if same && object.Allows(w.rule.World, move) {
			w.Repeat = w.age - c.made
			return true
		}
	}
	if w.candidate != nil && w.age >= w.candidate.expires {
		w.candidate = nil
	}
	if then, again := w.seen[fingerprint]; again && w.candidate == nil {
		w.candidate = &candidate{
			cells: world.Cells(world.Bounds()), fingerprint: fingerprint,
			made: w.age, expires: w.age + max(w.age-then, w.age/2),
		}
	}
	w.seen[fingerprint] = w.age
	return false
}

// Moved reports whether two grids have the same states but for a move, and how far b lies from a.
func Moved(a, b *patterns.Grid) (move patterns.Point, same bool) {
	from, to := a.Bounds(), b.Bounds()
	move = patterns.Point{X: to.X - from.X, Y: to.Y - from.Y}
	if from.Width != to.Width || from.Height != to.Height || a.Population() != b.Population() {
		return move, false
	}
	for area := range a.Areas() {
		for y := area.Y; y < area.Y+area.Height; y++ {
			if x := area.X &^ 63; a.PlanesAt(x, y) != b.PlanesAt(x+move.X, y+move.Y) {
				return move, false
			}
		}
	}
	return move, true
}

const longestLag = 1024 // looks

// notePopulation returns the generations after which the latest populations repeat, or 0.
func (w *Watch) notePopulation(population int64) int64 {
	if len(w.populations) == 4*longestLag {
		w.populations = slices.Delete(w.populations, 0, 2*longestLag)
	}
	w.populations = append(w.populations, population)
	n := len(w.populations)
	for lag := 1; lag <= longestLag && 2*lag+1 <= n; lag++ {
		if slices.Equal(w.populations[n-lag-1:], w.populations[n-2*lag-1:n-lag]) {
			return int64(lag) * strideAt(w.age)
		}
	}
	return 0
}

// isAsh tries to take the world apart. That costs far more than a step, so it waits for populations
// that repeat, and waits longer after each failure. The looks can miss a period, so small worlds are
// also tried each time that their age doubles.
func (w *Watch) isAsh(ctx context.Context, world Subject, population, lag int64) bool {
	// within is the longest period to look for. The work is that times the population, and may grow with the age.
	var within int64
	if w.age&(w.age-1) == 0 {
		within = min((2048+8*w.age)/population, max(w.age, Stride))
	}
	if lag > 0 && w.age >= w.nextAshTry {
		affordable := max((1<<16+256*w.age)/population, Stride)
		within = max(within, min(max(lag, w.age/8), affordable))
		w.nextAshTry = w.age + w.age/8
	}
	return within >= 4 && w.takeApart(ctx, world, w.Next(), within)
}

func (w *Watch) takeApart(ctx context.Context, world Subject, generation, within int64) (proved bool) {
	if w.space == nil {
		w.space = object.NewSpace(w.rule)
	}
	w.Ash, proved = w.space.Ash(ctx, object.CellsOf(world.Cells(world.Bounds())), generation, within)
	return proved
}
