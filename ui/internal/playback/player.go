// Package playback moves the world through time, and keeps its population graph.
package playback

import (
	"time"

	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/settings"
)

const (
	// ShortestFrame is the least time between two frames of anything that moves by itself.
	ShortestFrame = time.Second / 60
	// busyFrame is the length of a frame that stepping may fill, after the drawing has had its share.
	busyFrame     = time.Second / 36
	shortestSlice = 4 * time.Millisecond
	// mostBacklog is the steps that may pile up on a device that cannot keep up, as the time that they stand for.
	mostBacklog = time.Second / 10
	// unseenSeek is how long a seek may hold up the window, so that a short replay does not flash by.
	unseenSeek = 250 * time.Millisecond
)

// Welcome is the first notice. It is taken away once the world plays.
const Welcome = "Enter plays. Click a cell to flip it, drag to pan, and scroll to zoom. F1 shows the keys."

// Player steps the world, for a slice of each frame.
type Player struct {
	// UndoFirst gets each Undo before the history does, and reports whether it took something back.
	UndoFirst func() bool
	// MenuHidden reports whether a change of speed or step would go unseen without a notice.
	MenuHidden func() bool

	// SkipNothing slows the world down rather than leave a generation out, up to FastestInFull.
	SkipNothing bool

	doc      *document.Document
	settings *settings.Settings
	notices  *notice.Bar

	motion
	step        int64         // the generations that Next, Back and Play move by
	accelerated time.Duration // how long the world has been accelerating
	drawing     time.Duration // how long a frame has lately taken to draw
	asked       float64       // the generations a second that the world was last told of
	graph       graph
}

// motion is the part of a player's state that pausing forgets.
type motion struct {
	playing bool
	lagging bool          // whether the last frame was too short for its steps
	due     float64       // the steps that the clock has asked for, and that have not begun
	pending int64         // the generations still to go, of the steps that have begun
	done    int64         // the generations stepped since none were pending
	waited  time.Duration // for the pending generations, or for a seek
	meter   meter
}

// New returns a paused player.
func New(doc *document.Document) *Player {
	p := &Player{doc: doc, settings: doc.Settings, notices: doc.Notices, step: 1}
	doc.OnShow(func() {
		p.Pause()
		p.step = 1
		p.accelerated = 0
		p.ForgetCounts()
		p.SuitSpeedToRule()
	})
	return p
}

// Playing reports whether the clock drives the world.
func (p *Player) Playing() bool { return p.playing }

// Behind reports whether a seek, or a step that was asked for, is still under way.
func (p *Player) Behind() bool { return p.doc.Session.Seeking() || (p.pending > 0 && !p.playing) }

// Moving reports whether the world is playing or behind.
func (p *Player) Moving() bool { return p.playing || p.Behind() }

// NoteDrawing tells how long a frame took to draw, so that stepping leaves time for it.
func (p *Player) NoteDrawing(took time.Duration) { p.drawing = (3*p.drawing + took) / 4 }

// slice is the time that a frame leaves for work on the world.
func (p *Player) slice() time.Duration { return max(busyFrame-p.drawing, shortestSlice) }

// Elapse lets time pass.
func (p *Player) Elapse(elapsed time.Duration) {
	if p.Behind() {
		p.waited += elapsed
	}
	if !p.playing {
		return
	}
	if p.settings.Accelerate && p.mayAccelerate() {
		p.accelerated += elapsed
	}
	p.meter.elapsed += elapsed
	p.due = min(p.due+elapsed.Seconds()*p.speed(), p.mostDue())
	if p.SkipNothing && p.speed() <= FastestInFull {
		p.due = min(p.due, 1.5)
	}
}

func (p *Player) mostDue() float64 { return 1 + p.speed()*mostBacklog.Seconds() }

// Update does a slice of the work that is due, and reports whether the window may look different.
func (p *Player) Update() bool {
	version, countedVersion := p.doc.Session.Version, p.graph.version
	wasBehind := p.Behind()
	if p.graph.behind {
		p.catchUpOnCount()
	} else {
		p.advance()
	}
	return wasBehind || p.doc.Session.Version != version || p.graph.version != countedVersion
}

// Idle returns how long Update can wait, or false if it has nothing to do.
func (p *Player) Idle() (time.Duration, bool) {
	if p.Busy() || p.graph.behind || (p.playing && p.due >= 1) {
		return 0, true
	}
	if !p.playing {
		return 0, false
	}
	return max(time.Duration((1-p.due)/p.speed()*float64(time.Second)), ShortestFrame), true
}

// Pause stops playing, and drops the steps that were asked for.
func (p *Player) Pause() { p.motion = motion{} }

// Toggle plays or pauses.
func (p *Player) Toggle() {
	if p.playing {
		p.Pause()
	} else {
		p.motion = motion{playing: true, due: 1}
		p.notices.Withdraw(Welcome)
	}
}

// seek pauses, and carries out the seek that start begins.
func (p *Player) seek(start func() error) {
	p.Pause()
	p.accelerated = 0
	if p.notices.Report(start()) {
		p.tellDemand()
		p.notices.Report(p.doc.Session.Replay(unseenSeek))
	}
}

// moveInTime is seek for a move that may leave unsaved edits ahead. The recovery file gets those first,
// since it is written from the world as it stands.
func (p *Player) moveInTime(move func(int64) error, generations int64) {
	p.doc.AutosaveNow()
	p.seek(func() error { return move(generations) })
}

// Scrub goes to a generation of the timeline.
func (p *Player) Scrub(generation int64) { p.moveInTime(p.doc.Session.Scrub, generation) }

// reset keeps the rule that is in the menu, if the starting pattern can run under it.
func (p *Player) reset() {
	r, seed := p.doc.Rule(), p.doc.World().Seed()
	p.seek(p.doc.Session.Reset)
	if start := p.doc.Rule(); !p.doc.Session.Seeking() && start.World == r.World && session.SameStates(start, r) {
		p.notices.Report(p.doc.Edit().SetRuleAndSeed(r, seed))
	}
}
