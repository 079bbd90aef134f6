package playback

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/lifegl/lifegl/internal/base/figures"
)

// speeds are in steps a second.
var speeds = []int{
	1, 2, 5, 10, 15, 30, 60, 120, 250, 500, 1000, 2500, lastRound,
	1 << 14, 1 << 15, 1 << 16, 1 << 17, 1 << 18, 1 << 19, 1 << 20, 1 << 21, 1 << 22,
	1 << 23, 1 << 24, 1 << 25, 1 << 26, 1 << 27, 1 << 28, 1 << 29, 1 << 30,
	Fastest,
}

// lastRound is the speed after which they go in powers of two, which suit an engine that skips generations.
const lastRound = 10_000

// doubling is how often an accelerating world doubles its speed.
const doubling = 500 * time.Millisecond

// mostAhead is how many times its true speed a world may accelerate to, if it can skip generations.
const mostAhead = 64

// mayAccelerate reports whether a higher speed could make the world faster. One that skips generations may lag at any
// speed, and yet go much further in the same time when it is asked for longer jumps.
func (p *Player) mayAccelerate() bool {
	if !p.lagging {
		return true
	}
	asked := p.speed() * float64(p.step)
	return p.settings.Speed != Fastest && p.doc.World().MaySkipGenerations() &&
		asked < mostAhead*p.meter.generationsPerSecond
}

// boost is how many times the set speed the world has accelerated to.
func (p *Player) boost() float64 { return math.Ldexp(1, int(min(p.accelerated/doubling, 62))) }

// speed is in steps a second, or else Fastest.
func (p *Player) speed() float64 { return float64(p.settings.Speed) * p.boost() }

func (p *Player) toggleAcceleration() {
	p.settings.Accelerate = !p.settings.Accelerate
	p.accelerated = 0
}

// Speeds with a meaning of their own.
const (
	// Fastest is as fast as the device goes.
	Fastest = 0
	// FastestInFull is the greatest speed at which every generation can be shown.
	FastestInFull = 60
	// randomRuleSpeed is the one that the three-state presets were tuned for.
	randomRuleSpeed = 30
)

// SuitSpeedToRule is for a world that has just been given its rule. A random rule starts at a speed of its own.
func (p *Player) SuitSpeedToRule() {
	if p.doc.Rule().Random() {
		p.settings.Speed = randomRuleSpeed
	}
}

func (p *Player) speedIndex() int {
	return slices.IndexFunc(speeds, func(speed int) bool {
		return speed == Fastest || (p.settings.Speed != Fastest && speed >= p.settings.Speed)
	})
}

func (p *Player) setSpeedIndex(i int) {
	p.settings.Speed = speeds[min(max(i, 0), len(speeds)-1)]
	p.accelerated = 0
}

func (p *Player) changeSpeed(by int) {
	p.setSpeedIndex(p.speedIndex() + by)
	if p.MenuHidden() {
		p.notices.Tell("Speed: " + p.SpeedText())
	}
}

// SpeedPosition is the speed's place on a slider, from 0 to 1.
func (p *Player) SpeedPosition() float64 { return float64(p.speedIndex()) / float64(len(speeds)-1) }

// SetSpeedPosition picks the speed nearest to a place on the slider.
func (p *Player) SetSpeedPosition(position float64) {
	p.setSpeedIndex(int(math.Round(position * float64(len(speeds)-1))))
}

// SpeedText is the speed for people.
func (p *Player) SpeedText() string {
	if p.settings.Speed == Fastest {
		return "fastest"
	}
	if p.speed() > lastRound {
		return fmt.Sprintf("2^%.0f/s", math.Log2(p.speed()))
	}
	return figures.Grouped(int64(p.speed())) + "/s"
}

// GenerationsPerSecond is the pace that playing is set to or, at the fastest, has reached.
func (p *Player) GenerationsPerSecond() float64 {
	if p.settings.Speed == Fastest {
		return max(p.meter.generationsPerSecond, randomRuleSpeed)
	}
	return p.speed() * float64(p.step)
}

// meter averages the rates over half a second.
type meter struct {
	generations, cells                   float64
	elapsed                              time.Duration
	generationsPerSecond, cellsPerSecond float64
}

func (m *meter) add(generations, cells float64) {
	m.generations, m.cells = m.generations+generations, m.cells+cells
	if seconds := m.elapsed.Seconds(); seconds >= 0.5 && generations > 0 {
		*m = meter{generationsPerSecond: m.generations / seconds, cellsPerSecond: m.cells / seconds}
	}
}

// Rates returns the generations and the cells a second that playing has lately reached.
func (p *Player) Rates() (generations, cells float64) {
	return p.meter.generationsPerSecond, p.meter.cellsPerSecond
}
