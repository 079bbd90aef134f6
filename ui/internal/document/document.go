// Package document is the open world as a file: its name, opening and saving, and the
// recovery of unsaved edits.
package document

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/dialog"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/settings"
)

// Document is the open world. Its Session is replaced whenever another pattern is opened.
type Document struct {
	Session *session.Session
	Folder  string // where a name is saved; empty for the working folder
	// Discarded is set if the user has closed it, and given up its unsaved edits.
	Discarded bool
	// TakenElsewhere is the part of the memory budget that the other tabs hold.
	TakenElsewhere int64

	// UsePhoto starts afresh from a photograph's cells, and reports whether it could.
	UsePhoto func(*patterns.Pattern) bool
	// UseRule changes the world's rule to that of a table or a paste.
	UseRule func(rule.Rule)

	Config
	onShow   []func()
	autosave autosave
	typed    typedRule
}

// Config is what a document works with.
type Config struct {
	Engine       *sim.Engine
	MaxMemory    int64
	Settings     *settings.Settings
	SettingsPath string // empty if there is no config folder
	Tables       *Tables
	Notices      *notice.Bar
	Dialogs      *dialog.Host
}

// World is the session's world, for reading. To change it, use Edit.
func (d *Document) World() *sim.Simulation { return d.Session.World }

// Rule is the world's rule.
func (d *Document) Rule() rule.Rule { return d.Session.World.Rule() }

// Edit begins a step for Undo, and returns the session in which to make the change.
func (d *Document) Edit() *session.Session {
	d.Session.BeginUndoStep()
	return d.Session
}

// OnShow adds something to do whenever another pattern has been opened.
func (d *Document) OnShow(do func()) { d.onShow = append(d.onShow, do) }

// Commands lists the document's commands.
func (d *Document) Commands() []command.Command {
	return []command.Command{{
		Group: command.File, Name: "Save", Keys: []string{"Ctrl+S"},
		Help: "Save the world under the name in the menu",
		Also: "download export",
		Do:   func() { d.Save(nil) },
	}, {
		Group: command.Mouse, Name: "Open it", Keys: []string{"Drop a file"},
		Help: "Open a pattern that is dropped on the window, or use a .rule file's rule",
	}}
}

// Show replaces the open world, or opens the first. If it fails, the old world stays.
func (d *Document) Show(file *patterns.File, path string, soup *patterns.Soup) error {
	options := engine.Options{MaxMemory: d.MaxMemory, TakenElsewhere: &d.TakenElsewhere}
	opened, err := session.New(d.Engine, file.Pattern, soup, options)
	if err != nil {
		return err
	}
	if d.Session != nil {
		d.Session.Close()
	}
	d.Session = opened
	d.Notices.Clear()
	name := nameFromText(file.Name)
	if soup != nil {
		name = "soup"
	}
	name = cmp.Or(d.noteOpened(path), name)
	*d.Label() = session.Label{
		Name:     name,
		OpenedAs: name,
		Notes:    patterns.Pattern{Name: file.Name, Author: file.Author, Comments: file.Comments},
	}
	for _, do := range d.onShow {
		do()
	}
	if len(file.Warnings) > 0 {
		d.Notices.Tell(strings.Join(notice.Sentences(file.Warnings), " "))
	}
	return nil
}

// noteOpened goes to a file's folder, and returns the name that it gives the world. That is empty if it is no file.
func (d *Document) noteOpened(path string) (name string) {
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	d.Folder = filepath.Dir(Resolve("", path))
	d.noteRecent(Resolve("", path))
	return nameFromPath(path)
}

func (d *Document) noteRecent(path string) {
	d.Settings.NoteRecent(path)
	_ = d.Settings.Save(d.SettingsPath) // Closing the window tries again, and reports a failure.
}

// GuardUnsaved asks about unsaved edits before it proceeds, if there are any.
func (d *Document) GuardUnsaved(before string, proceed func()) {
	if !d.Session.Dirty() {
		proceed()
		return
	}
	d.Dialogs.Ask("Save "+d.DisplayName()+" before "+before+"?", "Its edits have not been saved.",
		dialog.Answer{Label: "Discard", Key: "D", Act: proceed},
		dialog.Answer{Label: "Save", Act: func() { d.Save(proceed) }})
}
