package document

import (
	"errors"
	"time"

	"github.com/lifegl/lifegl/ui/internal/recovery"
	"github.com/lifegl/lifegl/ui/internal/session"
)

const (
	// autosaveDelay gathers the edits of a stroke into one write.
	autosaveDelay = time.Second
	// largestAutosave is the most bytes that are copied for the recovery file while the window runs.
	largestAutosave = 32 << 20
)

// autosave keeps unsaved edits in a recovery file.
type autosave struct {
	enabled bool // false if there is no config folder
	writer  *recovery.Writer
	written unsavedWork // what the recovery file holds
	due     time.Time   // of the next write, or zero
	writing bool
}

// unsavedWork tells one state of the edits from another. It is zero if all are saved.
type unsavedWork struct {
	revision session.Revision
	name     string
	rewrites int
}

func (d *Document) unsavedWork() unsavedWork {
	if !d.Session.Dirty() {
		return unsavedWork{}
	}
	return unsavedWork{revision: d.Session.Revision(), name: d.Label().Name, rewrites: d.Label().Rewrites}
}

func (d *Document) origin() recovery.Origin {
	return recovery.Origin{Name: d.Label().Name, OpenedAs: d.Label().OpenedAs, Folder: Resolve(d.Folder, ".")}
}

// OpenRecovery starts keeping unsaved edits, in a file that belongs with those of a window's other tabs.
func (d *Document) OpenRecovery(window *recovery.Window) {
	d.autosave.enabled = window.Root != ""
	d.autosave.writer = window.NewWriter()
}

// Recover opens a file that another window left, and takes it over. If that fails, it releases the file.
func (d *Document) Recover(left *recovery.Abandoned) error {
	options := d.ReadOptions()
	options.Trees = true
	file, err := left.Load(options)
	if err == nil {
		err = d.Show(file, "", nil)
	}
	if err != nil {
		left.Release()
		return err
	}
	d.Label().Name, d.Label().OpenedAs = left.Name, left.OpenedAs
	d.Folder = left.Folder
	d.Session.MarkUnsaved()
	d.autosave.written = d.unsavedWork()
	d.Notices.Report(d.autosave.writer.Adopt(left))
	return nil
}

// Autosave makes the recovery file follow the edits. It is called in every frame.
func (d *Document) Autosave(now time.Time) {
	a := &d.autosave
	switch work := d.unsavedWork(); {
	case work == a.written:
		a.due = time.Time{}
	case work == unsavedWork{}:
		a.writer.Remove()
		a.written = work
		a.due = time.Time{}
	case a.due.IsZero() && d.canAutosave():
		a.due = now.Add(autosaveDelay)
	case !now.Before(a.due):
		d.AutosaveNow()
	}
	writing, failure := a.writer.Poll()
	a.writing = writing
	d.Notices.Report(failure)
}

func (d *Document) canAutosave() bool {
	return d.autosave.enabled && !d.Session.Seeking() && d.World().CopyingCost() <= largestAutosave
}

// AutosaveNow starts the write that is due, or soon would be.
func (d *Document) AutosaveNow() {
	d.autosave.due = time.Time{}
	if work := d.unsavedWork(); d.Session.Dirty() && work != d.autosave.written && d.canAutosave() {
		d.autosave.written = work
		d.Notices.Report(d.autosave.writer.Write(d.World(), &d.Label().Notes, d.origin()))
	}
}

// Idle returns how long Autosave can wait. It also wakes the window during a write,
// so that a failure is shown.
func (d *Document) Idle(now time.Time) (time.Duration, bool) {
	if !d.autosave.due.IsZero() {
		return d.autosave.due.Sub(now), true
	}
	return autosaveDelay, d.autosave.writing
}

// ReleaseRecovery lets go of the recovery file as it is.
func (d *Document) ReleaseRecovery() error {
	return d.autosave.writer.Close()
}

// CloseRecovery leaves a file only if edits were neither saved nor discarded.
func (d *Document) CloseRecovery(notify func(string)) (err error) {
	a := &d.autosave
	if d.Discarded || !d.Session.Dirty() || !a.enabled {
		a.writer.Remove()
		return d.ReleaseRecovery()
	}
	// After Back, the file may have edits that the world lacks, and must then stay as it is.
	if !d.Session.EditsAhead() || a.written != d.unsavedWork() {
		err = a.writer.WriteNow(d.World(), &d.Label().Notes, d.origin())
	}
	if err = errors.Join(err, d.ReleaseRecovery()); err == nil && notify != nil {
		notify("the next start will offer to recover the unsaved edits")
	}
	return err
}
