package sim

import (
	"math"
	"runtime"

	"github.com/lifegl/lifegl/internal/app/calibrate"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// work is some generations of a world, in terms that are the same on every device.
type work struct {
	method       tile.Method
	generations  float64
	interval     float64 // the generations between two stops, as for a count or a picture
	tiles, cells float64 // that are awake
}

// passOverhead is what loading a cell for a pass and storing it again costs, in cell updates.
const passOverhead = 3

// The host waits for a card after each batch, which costs as much as several calls.
const generationsPerBatch, callsPerWait = 128, 4

// demand is what work asks of a device: calls, which have a fixed cost each, and cell updates.
// The CPU makes a call for each pass, and one for each tile in it.
func (w work) demand(at location) (calls, updates float64) {
	depth := 1.0
	if w.method == tile.Logical {
		depth = min(w.interval, tile.MaxDepth)
	}
	passes := w.generations / depth
	updatesPerCell := passes * (depth + passOverhead)
	if at == onCPU {
		return passes * (1 + w.tiles), updatesPerCell * w.cells
	}
	// A card computes whole tiles, all of a pass in one call.
	waits := w.generations / min(w.interval, generationsPerBatch)
	return passes + callsPerWait*waits, updatesPerCell * w.tiles * tile.Side * tile.Side
}

// speed is the seconds that a device takes for each of the two things that demand counts.
type speed struct{ perCall, perUpdate float64 }

// speeds is by device, and by method of stepping.
type speeds [2][tile.AllMethods]speed

// guessSpeeds describes an ordinary processor and, until one has been calibrated, a good
// card. It only has to say when the other engine is worth a try, because what is measured
// there replaces it.
func guessSpeeds() speeds {
	threads := float64(runtime.GOMAXPROCS(0))
	guesses := speeds{
		onCPU: {
			tile.Logical:    {perCall: 1e-6, perUpdate: 1 / (4e10 * threads)},
			tile.Inheriting: {perCall: 2e-6, perUpdate: 1 / (8e9 * threads)},
			tile.Random:     {perCall: 2e-6, perUpdate: 1 / (7e9 * threads)},
			tile.Tabular:    {perCall: 1e-5, perUpdate: 1 / (1e9 * threads)},
			tile.Ranged:     {perCall: 1e-5, perUpdate: 1 / (4e9 * threads)},
		},
		onGPU: {
			tile.Logical:    {perCall: 2e-5, perUpdate: 1 / 1e13},
			tile.Inheriting: {perCall: 2e-5, perUpdate: 1 / 4e11},
			tile.Random:     {perCall: 2e-5, perUpdate: 1 / 4e11},
			tile.Tabular:    {perCall: 2e-5, perUpdate: 1 / 1e11},
			tile.Ranged:     {perCall: 2e-4, perUpdate: 1 / 4e11},
		},
	}
	for method, rate := range calibrate.Fastest() {
		if rate > 0 {
			guesses[onGPU][method].perUpdate = perUpdateAt(tile.Method(method), rate)
		}
	}
	return guesses
}

// perUpdateAt is the seconds for an update, on a card that calibration has timed at so many cells a second.
func perUpdateAt(method tile.Method, rate float64) float64 {
	const cells = tile.Side * tile.Side
	onePass := work{method: method, generations: tile.MaxDepth, interval: tile.MaxDepth, tiles: 1, cells: cells}
	_, updates := onePass.demand(onGPU)
	return tile.MaxDepth * cells / rate / updates
}

func (s *speeds) seconds(at location, w work) float64 {
	calls, updates := w.demand(at)
	return calls*s[at][w.method].perCall + updates*s[at][w.method].perUpdate
}

// learn makes the estimate fit what was measured. One timing cannot say whether the calls or the updates
// were misjudged, so each takes its share of the correction. That changes the shares, so it is done a few times.
func (s *speeds) learn(at location, w work, took float64) {
	known := &s[at][w.method]
	for range 4 {
		calls, _ := w.demand(at)
		estimate := s.seconds(at, w)
		shareOfCalls := calls * known.perCall / estimate
		correction := took / estimate
		known.perCall *= math.Pow(correction, shareOfCalls)
		known.perUpdate *= math.Pow(correction, 1-shareOfCalls)
	}
}

// What a move costs, in seconds.
const (
	secondsPerMove      = 2e-3
	secondsPerByteMoved = 1e-9
	secondsToOpenGPU    = 0.5  // with its first shaders
	secondsToCompile    = 0.11 // on a card, for each further rule that is not random
)

// worthMoving reports whether the other device would do the work clearly faster, and save
// more than the move costs.
func (s *speeds) worthMoving(from location, w work, cost float64) bool {
	here, there := s.seconds(from, w), s.seconds(from.otherDevice(), w)
	return here > 1.5*there && here-there > cost
}
