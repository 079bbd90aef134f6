package playback

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/lifegl/lifegl/internal/base/figures"
)

const (
	// mostInAFrame limits the generations of a frame at the fastest speed, unless one step is more. A world
	// that has stopped changing would otherwise reach the last generation at once.
	mostInAFrame = 1 << 26
	// mostQueued is how many steps a held key may queue up in a slow world.
	mostQueued = 8
)

var errLastGeneration = errors.New("this is the last generation that can be counted, 2^63-1")

// Step is the generations that Next, Back and Play move by.
func (p *Player) Step() int64 { return p.step }

// SetStep changes the step, and gives up one that has begun.
func (p *Player) SetStep(generations int64) {
	p.step = generations
	p.pending = 0
}

// ParseStep reads a step as the user types it.
func ParseStep(text string) (int64, error) {
	step, err := figures.ParseInt(text)
	if err != nil || step < 1 {
		return 0, fmt.Errorf("%q is not a step: give generations from 1 to 2^63-1, such as 30, 1e6 or 2^20", text)
	}
	return step, nil
}

// StepText is the step for people, and for ParseStep.
func (p *Player) StepText() string {
	if p.step > 1<<16 && p.step&(p.step-1) == 0 {
		return fmt.Sprint("2^", bits.TrailingZeros64(uint64(p.step)))
	}
	return figures.Grouped(p.step)
}

func (p *Player) raiseStep() { p.changeStep(max(p.step, 1<<min(bits.Len64(uint64(p.step)), 62))) }

func (p *Player) lowerStep() { p.changeStep(1 << max(bits.Len64(uint64(p.step-1))-1, 0)) }

func (p *Player) changeStep(to int64) {
	p.SetStep(to)
	if p.MenuHidden() {
		p.notices.Tell("Step: " + p.StepText())
	}
}

// MidStep reports whether the world is at a generation that it is only passing through.
func (p *Player) MidStep() bool { return p.pending > 0 || p.doc.Session.Seeking() }

// Busy reports whether stepping wants all the time that there is.
func (p *Player) Busy() bool { return p.MidStep() || (p.playing && p.settings.Speed == Fastest) }

// Next advances by the step. It takes effect at once where it can, so that later input sees its result.
func (p *Player) Next() { p.queue(p.step) }

// queue adds generations to those that are pending, and starts on them.
func (p *Player) queue(generations int64) {
	if p.playing {
		p.Pause()
	}
	if p.doc.Session.Seeking() {
		return
	}
	if p.pending == 0 {
		p.done, p.waited = 0, 0
	}
	if p.pending/generations < mostQueued && p.checkRoom() {
		p.pending += min(generations, p.room()-p.pending)
	}
	p.advance()
}

// room is how many generations can still be counted.
func (p *Player) room() int64 { return math.MaxInt64 - p.doc.World().Generation() }

// checkRoom pauses at the last generation, and then reports false.
func (p *Player) checkRoom() bool {
	if p.room() == 0 {
		p.Pause()
		p.notices.Report(errLastGeneration)
	}
	return p.room() > 0
}

// advance spends a slice of time on the seek, or on the steps that are due.
func (p *Player) advance() {
	p.tellDemand()
	if p.doc.Session.Seeking() {
		p.notices.Report(p.doc.Session.Replay(p.slice()))
		return
	}
	computedBefore := p.doc.World().Usage().Computed
	var stepped int64
	if p.playing && p.pending == 0 {
		stepped = p.beginSteps()
	}
	// Finishing the last step in the same frame keeps the pictures a whole number of steps apart.
	if p.pending > 0 {
		n := p.stepFor(p.pending)
		p.pending = max(p.pending-n, 0) // It is already 0 if an error has paused the world.
		p.done += n
		stepped += n
	}
	if p.playing {
		p.meter.add(float64(stepped), max(p.doc.World().Usage().Computed-computedBefore, 0))
	}
}

// tellDemand lets the engine auto know whether the world should be faster.
func (p *Player) tellDemand() {
	world, asked := p.doc.World(), p.speed()*float64(p.step)
	if p.settings.Speed == Fastest {
		asked = math.MaxInt64 * float64(p.step)
	}
	if asked > p.asked {
		world.WantFaster()
	}
	p.asked = asked
	if p.playing {
		world.SetKeepingUp(p.settings.Speed != Fastest && p.due < p.mostDue())
	} else {
		world.SetKeepingUp(p.waited < mostBacklog && !p.doc.Session.Seeking())
	}
}

// beginSteps makes as many of the steps that are due as a slice allows, and leaves the rest of the last
// one pending.
func (p *Player) beginSteps() (stepped int64) {
	steps := int64(min(p.due, 1<<62))
	if p.settings.Speed == Fastest {
		steps = int64(min(float64(max(mostInAFrame/p.step, 1))*p.boost(), 1<<62))
	} else if p.speed() > lastRound && steps > 0 {
		// An engine that skips generations reuses its work only for jumps of the same length.
		steps = 1 << (bits.Len64(uint64(steps)) - 1)
	}
	if steps == 0 || !p.checkRoom() {
		return 0
	}
	n := p.room()
	if steps <= n/p.step {
		n = steps * p.step
	}
	stepped = p.stepFor(n)
	p.lagging = stepped < n
	begun := stepped / p.step
	if part := stepped % p.step; part > 0 && p.playing {
		p.pending = min(p.step-part, p.room())
		begun++
	}
	p.due = max(p.due-float64(begun), 0)
	return stepped
}

func (p *Player) stepFor(generations int64) int64 {
	if p.playing && p.settings.PauseWithoutRed {
		return p.stepWhileRed(generations)
	}
	stepped, err := p.doc.Session.Step(generations, p.slice())
	if !p.notices.Report(err) {
		p.Pause()
	}
	return stepped
}
