// Package ui is the desktop viewer. Only window.go, events.go and keyboard.go know GLFW. The rest is
// plain Go that is fed with events, so that it can be tested without a window. The package serves the
// lifegl command, and is not for other callers.
package ui

import (
	"errors"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"time"

	"github.com/lifegl/lifegl/internal/app/launch"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/dialog"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/panel"
	"github.com/lifegl/lifegl/ui/internal/playback"
	"github.com/lifegl/lifegl/ui/internal/recovery"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/settings"
	"github.com/lifegl/lifegl/ui/internal/thumbnail"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// noWindowAdvice ends every error that keeps the window from opening.
const noWindowAdvice = "lifegl run and lifegl render work without a window"

// app hands input and time to the shown tab's parts, and gathers a frame from them.
type app struct {
	*tab // the shown one
	tabs []*tab

	settings        settings.Settings
	takeBackPalette func() // which the command line has lent, before the settings are saved
	soupPalette     *patterns.Palette
	config          document.Config

	ui         *widget.Context
	notices    *notice.Bar
	dialogs    *dialog.Host
	openings   panel.Openings
	thumbnails *thumbnail.Queue

	recovery *recovery.Window
	offered  []*recovery.Abandoned // the files that the user is being asked about

	overlay *paint.Canvas
	now     time.Time
	changed bool // whether the window may look different from the last scene
	noticed int  // the notices' version in the last scene
	done    bool // whether the user has quit
}

// screen is the size of the framebuffer, and its pixels in a layout unit.
type screen struct {
	size  image.Point
	scale float64
}

// toFramebuffer converts a pointer position, which on some systems is not in pixels.
func toFramebuffer(x, y float64, window, framebuffer image.Point) image.Point {
	return image.Point{
		X: int(math.Floor(x * float64(framebuffer.X) / float64(max(window.X, 1)))),
		Y: int(math.Floor(y * float64(framebuffer.Y) / float64(max(window.Y, 1)))),
	}
}

// newApp opens the viewer's first pattern. An empty settingsPath means that nothing is remembered.
func newApp(v launch.Viewer, e *sim.Engine, s screen, clipboard widget.Clipboard, settingsPath string) (*app, error) {
	loaded, damaged := settings.Load(settingsPath)
	a := &app{settings: loaded, now: time.Now()}
	if v.CellColor != nil {
		a.settings.Cell = settings.Color(*v.CellColor)
	}
	a.takeBackPalette = a.settings.Lend(v.File.Rule, v.Palette)
	widget.ThemeNamed(a.settings.Theme).Use()
	a.soupPalette = v.SoupPalette
	tables := &document.Tables{Folders: v.RuleFolders}
	config := document.Config{Engine: e, MaxMemory: v.MaxMemory, SettingsPath: settingsPath, Tables: tables}
	a.makeSharedParts(config, clipboard)
	a.notices.SetClock(a.now)
	e.Notify = func(message string) {
		a.notices.Tell(notice.Sentence(message))
		if v.Notify != nil {
			v.Notify(message)
		}
	}
	a.fitWindow(s)
	if err := a.openTab(func(d *document.Document) error { return d.Show(v.File, v.Path, v.Soup) }); err != nil {
		return nil, err
	}
	a.doc.Session.TunedFrom(v.Preset)
	if v.Opened != nil {
		if err := v.Opened(e, a.doc.World()); err != nil {
			a.doc.Session.Close()
			return nil, err
		}
		a.doc.Session.Resync(a.doc.World().Generation() - v.File.Generation)
		a.camera.FitPattern()
	}
	if a.notices.Text() == "" {
		a.notices.Hint(playback.Welcome)
	}
	a.notices.Report(damaged)
	a.camera.FollowHistory()
	a.offerRecovery()
	if v.Several != "" && !a.dialogs.Showing() {
		a.doc.OpenFile(v.Several)
	}
	return a, nil
}

func (a *app) makeSharedParts(config document.Config, clipboard widget.Clipboard) {
	a.ui = widget.NewContext(clipboard)
	a.notices = new(notice.Bar)
	a.dialogs = &dialog.Host{UI: a.ui, BeforeQuestion: func() { a.interrupt() }}
	a.thumbnails = new(thumbnail.Queue)
	config.Settings, config.Notices, config.Dialogs = &a.settings, a.notices, a.dialogs
	a.config = config
	root := ""
	if config.SettingsPath != "" {
		root = filepath.Join(filepath.Dir(config.SettingsPath), "recovery")
	}
	a.recovery = recovery.NewWindow(root)
}

// close saves the settings and any edits that were neither saved nor discarded, and frees the worlds.
func (a *app) close(v launch.Viewer) error {
	a.releaseOffer()
	a.takeBackPalette()
	err := errors.Join(a.settings.Save(a.doc.SettingsPath), a.config.Tables.Close())
	if v.Closed != nil {
		err = errors.Join(v.Closed(a.doc.World(), &a.doc.Label().Notes, a.doc.Discarded), err)
	}
	var news string // All tabs have the same, which is said once.
	for _, t := range a.tabs {
		err = errors.Join(err, t.close(func(message string) { news = message }))
	}
	if news != "" && v.Notify != nil {
		v.Notify(news)
	}
	return err
}

func (a *app) fitWindow(s screen) {
	a.ui.SetScale(s.scale)
	if window := (image.Rectangle{Max: s.size}); window != a.ui.Window {
		a.ui.Window = window
		a.overlay = paint.NewCanvas(s.size)
		a.changed = true
	}
}

func (a *app) resize(s screen) {
	a.fitWindow(s)
	a.camera.SetCanvas(a.toolbar.Canvas())
}

// handle takes one piece of input.
func (a *app) handle(event widget.Event) {
	a.camera.FollowHistory()
	a.pass(event, nil)
	if !a.dialogs.Showing() {
		a.editor.HandlePointer(a.ui.Event)
		a.commands.HandleKey(a.ui.Event)
	}
	a.editor.FollowHistory()
	a.camera.FollowHistory()
	a.camera.SetCanvas(a.toolbar.Canvas())
}

// pass lays out the controls, which act on the event or paint themselves.
func (a *app) pass(event widget.Event, canvas *paint.Canvas) {
	c := a.ui
	layOutDialog := a.dialogs.Current() // A dialog that opens during this pass must not get its event.
	c.Begin(event, canvas, a.now)
	c.Inert = layOutDialog != nil || a.editor.Dragging()
	if canvas != nil {
		a.editor.Paint(a.toolbar.Uncovered(), a.player.Moving())
	}
	free := a.picture.Layout(c, a.commands)
	a.menu.Layout()
	a.goTo.Layout(a.camera.Canvas())
	a.wind.Layout()
	a.identify.Layout(a.toolbar.Uncovered().Min.Y)
	a.toolbar.Layout()
	c.Inert = false
	if layOutDialog != nil {
		layOutDialog()
	}
	c.Inert = a.editor.Dragging()
	if layOutDialog == nil || a.notices.Problem() {
		a.notices.Layout(c, free)
	}
	if layOutDialog != nil && event.Kind != widget.Release {
		c.Take() // Nothing gets past a dialog but a release, which must end any drag.
	}
	c.End()
}

// setClock lets time pass, before the input that came meanwhile is handled.
func (a *app) setClock(now time.Time) {
	elapsed := now.Sub(a.now)
	tipDue, tipWaiting := a.ui.TipDue()
	tipAppears := tipWaiting && a.now.Before(tipDue) && !now.Before(tipDue)
	a.now = now
	a.notices.SetClock(now)
	a.player.Elapse(elapsed)
	a.changed = a.camera.Glide(elapsed) || tipAppears || a.changed
}

// update does a slice of the work that is due.
func (a *app) update() {
	a.answers.LookAhead(a.now)
	moved := a.player.Update()
	moved = a.answers.Update() || moved
	moved = a.camera.Track(a.player.Moving()) || moved
	moved = a.thumbnails.Poll() || moved
	for _, t := range a.tabs {
		t.doc.Autosave(a.now)
	}
	a.camera.SetCanvas(a.toolbar.Canvas())
	a.changed = a.changed || moved || a.notices.Version != a.noticed
}

// idle returns how long after now there is nothing to do, or false if only input can change that.
func (a *app) idle() (shortest time.Duration, timed bool) {
	consider := func(wait time.Duration, waiting bool) {
		if waiting && (!timed || wait < shortest) {
			shortest, timed = wait, true
		}
	}
	tipDue, tipWaiting := a.ui.TipDue()
	consider(tipDue.Sub(a.now), tipWaiting && a.now.Before(tipDue))
	consider(playback.ShortestFrame, a.camera.Gliding())
	consider(a.player.Idle())
	consider(a.answers.Idle())
	consider(a.notices.Idle())
	consider(a.thumbnails.Idle())
	for _, t := range a.tabs {
		consider(t.doc.Idle(a.now))
	}
	return shortest, timed
}

// scene returns what the window should show.
func (a *app) scene() view.Scene {
	scene := a.picture.Scene()
	a.overlay.Wipe()
	a.thumbnails.BeginFrame()
	a.pass(widget.Event{}, a.overlay)
	a.changed = false
	a.noticed = a.notices.Version
	scene.Overlay, scene.Covered = a.overlay.Image, a.overlay.Covered()
	return scene
}

func (a *app) title() string {
	unsaved := ""
	if a.doc.Session.Dirty() {
		unsaved = "*"
	}
	counts := a.player.Counts()
	ruleText := session.RuleName(a.doc.Rule()) + a.doc.Rule().World.String()
	return fmt.Sprintf("%s%s — %s — generation %d — population %s — lifegl",
		unsaved, a.doc.DisplayName(), ruleText, counts.Generation, counts.Population)
}

// leaveGPU moves the worlds to the CPU engine, after the GPU has lost them.
func (a *app) leaveGPU(lost error) error {
	a.player.Pause()
	a.doc.Engine.AbandonGPU(lost)
	var err error
	for _, t := range a.tabs {
		err = errors.Join(err, t.doc.Session.LeaveGPU())
		t.player.ForgetCounts()
		t.picture.Forget()
	}
	if err != nil {
		return err
	}
	news := fmt.Errorf("%w; the world goes on with the CPU engine, replayed from its last checkpoint", lost)
	a.doc.Engine.Notify(news.Error())
	a.notices.Report(news)
	a.changed = true
	return nil
}
