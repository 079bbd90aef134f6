package sim

// This file is how Auto chooses between the CPU and the GPU. It times the world where it is, corrects its
// estimates by that (speeds.go), and moves the world if the other device would do the rest of the run sooner.

import (
	"cmp"
	"math"
	"time"

	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// timing adds up slices.
type timing struct {
	slices, generations int64
	took                time.Duration
}

func (t *timing) add(s slice) {
	t.slices++
	t.generations += s.stepped
	t.took += s.took
}

// deviceChoice is what Auto knows of a world since it last changed device.
type deviceChoice struct {
	sinceChange  timing // all of that time
	measurement  timing // the slices since the estimates were last corrected
	measurements int    // that are complete
	changes      int    // of device, in the world's whole life
}

// measuringTime is how long a measurement lasts. It doubles with each change of device, so that a world
// that is about as fast on both does not keep moving.
func (c *deviceChoice) measuringTime() time.Duration {
	return 10 * time.Millisecond << min(c.changes, 8)
}

// firstDevice chooses where a world of tiles starts.
func (w *Simulation) firstDevice(p *patterns.Pattern, soup *patterns.Soup) location {
	e := w.engine
	if w.Choice() != Auto || soup == nil {
		return locationOf(w.Choice()) // the cells are in host memory, and a first slice will show what they cost
	}
	cells := float64(soup.Area.Width) * float64(soup.Area.Height)
	generations := float64(cmp.Or(e.ExpectedGenerations, tile.MaxDepth))
	ahead := work{
		method: tile.MethodOf(p.Rule, p.Colored), generations: generations, interval: generations,
		tiles: math.Ceil(cells / (tile.Side * tile.Side)), cells: cells,
	}
	cost := e.openingCost(0) + e.compilingCost(p.Rule)
	if e.speeds.worthMoving(onCPU, ahead, cost) && e.openGPU(hardwareOnly) {
		return onGPU
	}
	return onCPU
}

// openingCost is the seconds that Auto allows for opening the GPU, in a run that has spent so many on stepping.
// It starts at four times the true cost and falls to that, because a new soup soon needs less work, and even
// looking for a GPU would be much of a short run.
func (e *Engine) openingCost(spent float64) float64 {
	if e.gpu != nil {
		return 0
	}
	return max(4*secondsToOpenGPU-3*spent, secondsToOpenGPU)
}

// compilingCost is the seconds that the GPU needs to change to a rule, as it does in a sweep. The first rule's
// shaders are part of openingCost. All random rules have the same logic.Rule, and share their shaders.
func (e *Engine) compilingCost(r rule.Rule) float64 {
	if e.lastCircuit == (logic.Rule{}) || e.lastCircuit == logic.Of(r) {
		return 0
	}
	return secondsToCompile
}

// noteRule remembers the rule of a world that has gone to the GPU, for compilingCost.
func (e *Engine) noteRule(at location, r rule.Rule) {
	if at == onGPU {
		e.lastCircuit = logic.Of(r)
	}
}

// generationsAhead guesses how many more generations will run. It is the most of those that were asked for,
// those that are still expected, and those that have already run on this device.
func (w *Simulation) generationsAhead(asked int64) int64 {
	expected := w.engine.ExpectedGenerations - (w.Generation() - w.firstGeneration)
	return max(asked, expected, w.deviceChoice.sinceChange.generations)
}

func (w *Simulation) mayChangeDevice() bool {
	return w.Choice() == Auto && (w.location == onGPU || w.engine.whyAvoidGPU() == nil)
}

// chooseDevice takes in a slice of stepping on tiles, and moves the world if that now pays.
func (w *Simulation) chooseDevice(last slice) {
	c := &w.deviceChoice
	c.measurement.add(last)
	if !w.mayChangeDevice() || last.stepped == 0 || c.measurement.took < c.measuringTime() {
		return
	}
	timed := c.measurement
	c.measurement = timing{}
	c.measurements++
	usage := w.Usage()
	wasWarmingUp := w.location == onGPU && c.measurements == 1
	if wasWarmingUp || usage.AwakeTiles == 0 {
		return
	}
	measured := work{
		method: w.method(), generations: float64(timed.generations),
		interval: float64(min(last.interval, max(timed.generations/timed.slices, 1))),
		tiles:    float64(usage.AwakeTiles), cells: float64(usage.AwakeCells),
	}
	w.engine.speeds.learn(w.location, measured, timed.took.Seconds())

	ahead := measured
	ahead.generations = float64(w.generationsAhead(last.left))
	to := w.location.otherDevice()
	cost := secondsPerMove + secondsPerByteMoved*float64(usage.Bytes) +
		w.engine.openingCost(c.sinceChange.took.Seconds())
	if to == onGPU {
		cost += w.engine.compilingCost(w.Rule())
	}
	mayFit := w.outgrew[to] == 0 || usage.Bytes < w.outgrew[to]/2
	if mayFit && w.engine.speeds.worthMoving(w.location, ahead, cost) {
		w.changeDevice(forSpeed)
	}
}
