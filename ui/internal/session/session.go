// Package session is a world with its past. Every rule is deterministic once its seed is given, so the
// past is kept as a list of edits and a few checkpoints. To reach an earlier moment, the session
// restores the checkpoint before it, and replays the generations and edits from there.
//
// A fresh start, such as Clear or Random, is an edit that replaces the whole world. A run is the
// part of the history from one fresh start to the next.
package session

import (
	"errors"
	"slices"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// moment is a point in the history.
type moment struct {
	tick  int64 // the generations stepped in this run
	edits int   // the edits made in the whole session
}

func (m moment) notAfter(other moment) bool {
	return m.edits < other.edits || (m.edits == other.edits && m.tick <= other.tick)
}

// change does something to a world. If it fails, the world is as it was.
type change func(*sim.Simulation) error

// edit is a change that the user made.
type edit struct {
	tick     int64
	undoStep int // shared by the edits of one stroke or drag, which are undone together
	apply    change
	revert   change       // nil if only a replay can undo it
	fresh    bool         // whether it is a fresh start, which depends on nothing before it
	blank    bool         // whether it leaves an untitled world without cells
	label    *Label       // shared by all the edits of a run
	rule     rule.Rule    // the world's, afterwards
	preset   *rule.Preset // names the states
}

// tickAfter is where the edit leaves the count of generations.
func (e *edit) tickAfter() int64 {
	if e.fresh {
		return 0
	}
	return e.tick
}

// Session is the open world. Read it through World, and change it only through
// the session's methods.
type Session struct {
	World *sim.Simulation
	// Version grows whenever the world may have changed.
	Version int

	engine  *sim.Engine
	options engine.Options
	// clock measures the work between checkpoints, and ends a slice of a seek.
	clock func() time.Time

	// opened stands for the opening of the pattern, as if that were the edit before the first.
	opened          edit
	firstGeneration int64 // of the pattern that was opened
	edits           []*edit
	undoStep        int
	now             moment
	end             moment     // the furthest tick reached, with the edits that are not undone
	redos           []position // where each Undo and Reset began, the latest last
	saved           savePoint

	target   *moment // of the seek under way, or nil
	seekFrom int64   // the tick from which that seek replays

	counts []timedCount // in order of time
	slow   bool         // whether the last batch ran out of time before it reached its first count
	red    redWatch
	checkpoints
}

// New starts a session from a pattern and, unless it is nil, a soup over it.
// The session keeps the pattern, which must not change afterwards.
func New(e *sim.Engine, p *patterns.Pattern, soup *patterns.Soup, options engine.Options) (*Session, error) {
	w, err := e.NewWorld(p, soup, options)
	if err != nil {
		return nil, err
	}
	s := &Session{
		World:           w,
		engine:          e,
		options:         options,
		clock:           time.Now,
		opened:          edit{label: new(Label), rule: p.Rule, preset: presetFor(p.Rule, p.Rule, noPreset)},
		firstGeneration: p.Generation,
		checkpoints:     newCheckpoints(e.CardRoom()),
	}
	w.KeepSnapshotsUnder(s.largest)
	s.addCheckpoint(checkpoint{restore: loading(p, soup)})
	s.MarkSaved()
	return s, nil
}

// loading replaces everything.
func loading(p *patterns.Pattern, soup *patterns.Soup) change {
	return func(w *sim.Simulation) error { return w.Restart(p, soup) }
}

// Resync takes in generations that were stepped on World directly, before any edit.
func (s *Session) Resync(generations int64) {
	s.now.tick, s.end.tick = generations, generations
	s.Version++
}

// ChooseEngine moves the world to the engine of that name.
func (s *Session) ChooseEngine(name string) error {
	s.Version++
	return s.World.Choose(name)
}

// Close frees the world and its checkpoints.
func (s *Session) Close() {
	s.dropCheckpoints(0, len(s.kept))
	s.World.Close()
}

// editBefore returns the last edit that was made by a moment, or else s.opened.
func (s *Session) editBefore(m moment) *edit {
	if m.edits == 0 {
		return &s.opened
	}
	return s.edits[m.edits-1]
}

func (s *Session) lastEdit() *edit { return s.editBefore(s.now) }

// BeginUndoStep makes the edits from now on one step for Undo.
func (s *Session) BeginUndoStep() { s.undoStep++ }

var errSeeking = errors.New("the world is still on its way: wait, or press Esc to stop there")

// commit makes an edit, which replaces the future.
func (s *Session) commit(e edit) error {
	if s.Seeking() {
		return errSeeking
	}
	began := s.clock()
	oldRule := s.World.Rule()
	if err := e.apply(s.World); err != nil {
		return err
	}
	s.end = s.now
	s.dropUndone()
	e.tick, e.undoStep = s.now.tick, s.undoStep
	e.preset = presetFor(s.World.Rule(), oldRule, s.lastEdit().preset)
	e.rule = s.World.Rule()
	if e.fresh && e.label == nil {
		e.label = s.Label().afterFreshStart()
	} else {
		e.label = s.Label()
	}
	e.blank = e.label.Name == "" && s.isSurelyEmpty()
	s.edits = append(s.edits, &e)
	s.now = moment{tick: e.tickAfter(), edits: s.now.edits + 1}
	s.end = s.now
	s.Version++
	s.work += s.clock().Sub(began)
	if e.fresh {
		s.addCheckpoint(checkpoint{at: s.now, restore: e.apply})
	}
	return nil
}

// dropUndone forgets what lies beyond the end, which only Redo could have reached.
func (s *Session) dropUndone() {
	s.edits = slices.Delete(s.edits, s.end.edits, len(s.edits))
	s.redos = nil
	s.counts = s.counts[:s.countsUpTo(s.end)]
	s.dropCheckpoints(s.latestCheckpoint(s.end)+1, len(s.kept))
}

// Step advances by up to n generations, for about as long as given. Edits that
// were made at those generations before going back are made again.
func (s *Session) Step(n int64, d time.Duration) (int64, error) {
	s.dropUndone()
	return s.forward(n, len(s.edits), d)
}

// forward steps no further than the next edit. It then makes the edits that are due, until the
// session has had mostEdits.
func (s *Session) forward(n int64, mostEdits int, d time.Duration) (stepped int64, err error) {
	if s.now.edits < len(s.edits) {
		n = min(n, s.edits[s.now.edits].tick-s.now.tick)
	}
	began := s.clock()
	before := s.now
	engineMoves := s.World.Moves()
	if n > 0 {
		stepped, err = s.stepAndCount(n, d)
	}
	if s.end.notAfter(s.now) {
		s.end.tick = s.now.tick
	}
	for err == nil && s.now.edits < mostEdits && s.edits[s.now.edits].tick == s.now.tick {
		next := s.edits[s.now.edits]
		if err = next.apply(s.World); err == nil {
			s.now = moment{tick: next.tickAfter(), edits: s.now.edits + 1}
		}
	}
	s.work += s.clock().Sub(began)
	if s.now != before {
		s.Version++
		s.checkpointIfDue()
	} else if s.World.Moves() != engineMoves {
		s.Version++ // Whatever was sampled from the old engine must be sampled again.
	}
	return stepped, err
}
