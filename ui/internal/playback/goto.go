package playback

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/lifegl/lifegl/internal/base/figures"
)

// progressDelay is how long the world may be on its way before the window shows its progress.
const progressDelay = 300 * time.Millisecond

// ParseGeneration reads a generation that GoTo can reach. With a sign it counts from the present one.
func (p *Player) ParseGeneration(text string) (int64, error) {
	text = strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	generation, err := figures.ParseInt(text)
	if err != nil {
		return 0, fmt.Errorf(
			"%q is not a generation: give a whole number up to 2^63-1, such as 1000, 1e6 or 2^20", text)
	}
	if text[0] == '+' || text[0] == '-' {
		now := p.doc.World().Generation()
		if generation > math.MaxInt64-now {
			return 0, errors.New("that is past the last generation that can be counted, 2^63-1")
		}
		generation += now
	}
	return generation, p.doc.Session.CheckGeneration(generation)
}

// GoTo pauses, and starts on the way to a generation, earlier or later.
func (p *Player) GoTo(generation int64) {
	p.notices.Clear()
	p.moveInTime(p.doc.Session.GoTo, generation)
}

// Progress is how far the world has got on its way to a generation.
type Progress struct {
	Goal  int64
	Share float64 // from 0 to 1
	Pace  float64 // generations a second so far
	// Seconds is what the rest takes at the pace so far. It is infinite before the first generation.
	Seconds float64
}

// Progress reports false unless the user has been kept waiting.
func (p *Player) Progress() (Progress, bool) {
	if !p.Behind() || p.waited < progressDelay {
		return Progress{}, false
	}
	done, left := p.done, p.pending
	if p.doc.Session.Seeking() {
		done, left = p.doc.Session.SeekProgress()
	}
	goal, underway := p.doc.World().Generation()+left, min(p.doc.World().Underway(), left)
	done, left = done+underway, left-underway
	return Progress{
		Goal:    goal,
		Share:   float64(done) / float64(max(done+left, 1)),
		Pace:    float64(done) / p.waited.Seconds(),
		Seconds: p.waited.Seconds() * float64(max(left, 1)) / float64(done),
	}, true
}
