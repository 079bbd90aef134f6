package ui

import (
	"errors"
	"path/filepath"
	"time"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/recovery"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

const (
	// keepingDelay gathers the edits of a stroke into one write.
	keepingDelay = time.Second
	// largestKept is the most storage that is copied while the window runs.
	largestKept = 32 << 20
)

// safety keeps unsaved edits in a recovery file, and offers those of earlier windows.
type safety struct {
	root    string // empty if there is no config folder
	keeper  *recovery.Keeper
	offered *recovery.Orphan
	kept    unsavedWork // what the file holds
	due     time.Time   // of the next write, or zero
	writing bool
}

// unsavedWork tells one state of the edits from another. It is zero if all are saved.
type unsavedWork struct {
	session  *session.Session
	revision session.Revision
	name     string
}

func (a *app) unsavedWork() unsavedWork {
	if !a.session.Dirty() {
		return unsavedWork{}
	}
	return unsavedWork{a.session, a.session.Revision(), a.label().Name}
}

func (a *app) origin() recovery.Origin {
	return recovery.Origin{Name: a.label().Name, OpenedAs: a.label().OpenedAs, Folder: resolve(a.folder, ".")}
}

func (a *app) openRecovery() {
	if a.settingsPath != "" {
		a.safety.root = filepath.Join(filepath.Dir(a.settingsPath), "recovery")
		a.offerRecovery()
	}
	a.safety.keeper = recovery.NewKeeper(a.safety.root)
}

func (a *app) offerRecovery() {
	orphan, err := recovery.Claim(a.safety.root)
	if a.report(err); orphan == nil {
		return
	}
	a.safety.offered = orphan
	detail := "A window closed without saving its edits of " + orphan.Written.Format("2 January at 15:04") + ".\nFolder: " + caption(orphan.Folder)
	a.choose("Recover "+caption(nameOrUntitled(orphan.Name))+"?", detail,
		answer{label: "Later", key: widget.Escape, act: a.withdrawOffer},
		answer{label: "Discard", key: "D", act: func() {
			if a.safety.offered = nil; a.report(orphan.Discard()) {
				a.offerRecovery()
			}
		}},
		answer{label: "Recover", act: func() { a.recoverFrom(orphan) }})
}

func (a *app) withdrawOffer() {
	if a.safety.offered != nil {
		a.safety.offered.Release()
		a.safety.offered = nil
	}
}

func (a *app) recoverFrom(orphan *recovery.Orphan) {
	file, err := orphan.Load(patterns.ReadOptions{MaxMemory: a.maxMemory})
	if !a.report(err) || !a.report(a.show(file, "", nil)) {
		a.withdrawOffer()
		return
	}
	a.label().Name, a.label().OpenedAs, a.folder = orphan.Name, orphan.OpenedAs, orphan.Folder
	a.session.MarkUnsaved()
	a.tell("Recovered. Ctrl+S saves it as " + a.savePath() + ".")
	a.report(a.safety.keeper.Adopt(orphan))
	a.safety.offered, a.safety.kept = nil, a.unsavedWork()
}

// keepUnsaved makes the recovery file follow the edits.
func (a *app) keepUnsaved() {
	s, work := &a.safety, a.unsavedWork()
	switch {
	case work == s.kept:
		s.due = time.Time{}
	case work == unsavedWork{}:
		s.keeper.Remove()
		s.kept, s.due = work, time.Time{}
	case s.due.IsZero() && a.keepable():
		s.due = a.now.Add(keepingDelay)
	case !a.now.Before(s.due):
		a.keepPending()
	}
	var failure error
	s.writing, failure = s.keeper.Poll()
	a.report(failure)
}

func (a *app) keepable() bool {
	return a.safety.root != "" && !a.session.Seeking() && a.world().Usage().Bytes <= largestKept
}

// keepPending starts the write that is due, or soon would be.
func (a *app) keepPending() {
	a.safety.due = time.Time{}
	if work := a.unsavedWork(); a.session.Dirty() && work != a.safety.kept && a.keepable() {
		a.safety.kept = work
		a.report(a.safety.keeper.Keep(a.world().World, a.label().Notes, a.origin()))
	}
}

// untilKeeping also wakes the window during a write, so that a failure is shown.
func (a *app) untilKeeping() (time.Duration, bool) {
	if !a.safety.due.IsZero() {
		return a.safety.due.Sub(a.now), true
	}
	return keepingDelay, a.safety.writing
}

// leaveGPU goes on after the GPU has lost the world.
func (a *app) leaveGPU(lost error) error {
	a.pause()
	a.engine.AbandonGPU(lost)
	if err := a.session.LeaveGPU(); err != nil {
		return err
	}
	a.census, a.picture = census{}, picture{}
	a.engine.Notify(lost.Error() + "; the world goes on with the CPU engine, replayed from its last checkpoint")
	a.notice.problem, a.notice.until, a.changed = true, a.now.Add(longNotice), true
	return nil
}

// closeRecovery leaves a file only if edits were neither saved nor discarded.
func (a *app) closeRecovery(notify func(string)) (err error) {
	s := &a.safety
	a.withdrawOffer()
	if a.discarded || !a.session.Dirty() || s.root == "" {
		s.keeper.Remove()
		return s.keeper.Close()
	}
	// After Back, the file has edits that the world lacks.
	if !a.session.EditsAhead() || s.kept != a.unsavedWork() {
		err = s.keeper.KeepNow(a.world().World, a.label().Notes, a.origin())
	}
	if err = errors.Join(err, s.keeper.Close()); err == nil && notify != nil {
		notify("the next start will offer to recover the unsaved edits")
	}
	return err
}
