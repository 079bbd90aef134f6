package sim

import (
	"math"
	"runtime"

	"github.com/lifegl/lifegl/internal/app/calibrate"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// work is some generations of a world, in terms that are the same on every engine.
type work struct {
	family       tile.Family
	generations  float64
	leg          float64 // the generations between two looks at the world
	tiles, cells float64 // that are awake
}

// movingACell is what taking it in and out of a pass costs, in updates.
const movingACell = 3

// demand splits work into turns, whose cost is latency, and cell updates.
func (w work) demand(p place) (turns, updates float64) {
	depth := 1.0
	if w.family == tile.Logical {
		depth = min(w.leg, tile.MaxDepth)
	}
	passes, each := w.generations/depth, depth+movingACell
	if p == onCPU {
		return passes * (1 + w.tiles), passes * each * w.cells
	}
	// A card takes tiles whole, many at a time, and a look costs as much as several passes.
	return passes + 4*w.generations/min(w.leg, 128), passes * each * w.tiles * tile.Side * tile.Side
}

// speed is in seconds.
type speed struct{ perTurn, perCell float64 }

// speeds is by place and by family.
type speeds [2][tile.Families]speed

// guessSpeeds describes an ordinary processor and, until one has been calibrated, a good
// card. It only has to say when the other engine is worth a try, because what is measured
// there replaces it.
func guessSpeeds() speeds {
	threads := float64(runtime.GOMAXPROCS(0))
	guesses := speeds{
		onCPU: {{1e-6, 1 / (4e10 * threads)}, {2e-6, 1 / (8e9 * threads)}, {2e-6, 1 / (7e9 * threads)}},
		onGPU: {{2e-5, 1 / 1e13}, {2e-5, 1 / 4e11}, {2e-5, 1 / 4e11}},
	}
	for family, rate := range calibrate.Fastest() {
		if rate > 0 {
			guesses[onGPU][family].perCell = perCellAt(tile.Family(family), rate)
		}
	}
	return guesses
}

// perCellAt is the speed of a card that calibration has timed at so many cells a second.
func perCellAt(family tile.Family, rate float64) float64 {
	const cells = tile.Side * tile.Side
	_, updates := work{family, tile.MaxDepth, tile.MaxDepth, 1, cells}.demand(onGPU)
	return tile.MaxDepth * cells / rate / updates
}

func (s *speeds) seconds(p place, w work) float64 {
	turns, updates := w.demand(p)
	return turns*s[p][w.family].perTurn + updates*s[p][w.family].perCell
}

// learn corrects the terms that were most of the estimate, so that it fits what was measured.
func (s *speeds) learn(p place, w work, took float64) {
	known := &s[p][w.family]
	for range 4 {
		turns, _ := w.demand(p)
		estimate := s.seconds(p, w)
		share, miss := turns*known.perTurn/estimate, took/estimate
		known.perTurn *= math.Pow(miss, share)
		known.perCell *= math.Pow(miss, 1-share)
	}
}

// What a move costs, in seconds.
const (
	movingAnything = 2e-3
	movingAByte    = 1e-9
	openingAGPU    = 0.5  // with its first shaders
	compilingARule = 0.11 // on a card, for each further rule that is not random
)

// worthMoving reports whether the other place would do the work clearly faster, and save
// more than the move costs.
func (s *speeds) worthMoving(from place, w work, cost float64) bool {
	here, there := s.seconds(from, w), s.seconds(from.other(), w)
	return here > 1.5*there && here-there > cost
}
