package ui

import (
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// shortcut is a key with its modifiers. Symbols go by the character typed, so
// that they work on any keyboard layout.
type shortcut struct {
	key            widget.Key
	char           rune
	control, shift bool
}

var arrows = map[widget.Key]patterns.Point{widget.Left: {X: -1}, widget.Right: {X: 1}, widget.Up: {Y: -1}, widget.Down: {Y: 1}}

func (a *app) handleKey(event widget.Event) {
	var pressed shortcut
	switch event.Kind {
	case widget.Char:
		pressed.char = event.Char
	case widget.KeyDown:
		pressed = shortcut{key: event.Key, control: event.Control, shift: event.Shift}
	default:
		return
	}
	if by, isArrow := arrows[pressed.key]; isArrow && pressed.shift {
		a.edit(func() error { return a.session.Shift(by.X, by.Y) })
	} else if isArrow {
		a.nudge(by.X, by.Y)
	} else if action := a.ghostKeys()[pressed]; action != nil && a.ghost != nil {
		action()
	} else if action := a.repeatingKeys()[pressed]; action != nil {
		action()
	} else if action := a.singleKeys()[pressed]; action != nil && !event.Repeat {
		action()
	}
}

func (a *app) ghostKeys() map[shortcut]func() {
	return map[shortcut]func(){
		{char: '>'}:         func() { a.transformGhost(0, -1, 1, 0) },
		{char: '<'}:         func() { a.transformGhost(0, 1, -1, 0) },
		{key: "X"}:          func() { a.transformGhost(-1, 0, 0, 1) },
		{key: "Y"}:          func() { a.transformGhost(1, 0, 0, -1) },
		{key: widget.Enter}: func() { a.dropGhost(a.aimedCell()) },
	}
}

// repeatingKeys go on acting while they are held.
func (a *app) repeatingKeys() map[shortcut]func() {
	return map[shortcut]func(){
		{key: widget.Space}:                    a.next,
		{key: widget.Backspace}:                func() { a.goBack(a.session.Back) },
		{key: "Z", control: true}:              func() { a.travel(a.session.Undo) },
		{key: "Z", control: true, shift: true}: func() { a.travel(a.session.Redo) },
		{key: "Y", control: true}:              func() { a.travel(a.session.Redo) },
		{char: '+'}:                            func() { a.changeSpeed(1) },
		{char: '='}:                            func() { a.changeSpeed(1) },
		{char: '-'}:                            func() { a.changeSpeed(-1) },
		{char: ']'}:                            func() { a.zoomBy(a.camera.middle(), 2) },
		{char: '['}:                            func() { a.zoomBy(a.camera.middle(), 0.5) },
	}
}

func (a *app) singleKeys() map[shortcut]func() {
	return map[shortcut]func(){
		{key: widget.Enter}:       a.togglePlay,
		{key: "C"}:                a.togglePlay,
		{key: "F"}:                a.fit,
		{key: "G"}:                func() { a.settings.Grid = !a.settings.Grid },
		{key: "M"}:                a.toggleMenu,
		{key: "X"}:                func() { a.convertAimedCell(1, 2) },
		{key: "Z"}:                func() { a.convertAimedCell(2, 1) },
		{char: '0'}:               func() { a.setAimedState(0) },
		{char: '1'}:               func() { a.setAimedState(1) },
		{char: '2'}:               func() { a.setAimedState(2) },
		{key: widget.Escape}:      a.escape,
		{key: widget.Delete}:      a.deleteSelection,
		{key: widget.F1}:          a.showHelp,
		{char: '?'}:               a.showHelp,
		{key: "A", control: true}: a.selectAll,
		{key: "C", control: true}: func() { a.copySelection() },
		{key: "X", control: true}: a.cutSelection,
		{key: "V", control: true}: a.startPaste,
		{key: "R", control: true}: a.reset,
		{key: "N", control: true}: a.clear,
		{key: "5", control: true}: a.random,
		{key: "O", control: true}: a.showBrowser,
		{key: "L", control: true}: a.showLibrary,
		{key: "S", control: true}: func() { a.save(nil) },
		{key: "P", control: true}: a.savePicture,
		{key: "Q", control: true}: a.quit,
	}
}

// convertAimedCell turns one state into another. With two states, X flips the cell.
func (a *app) convertAimedCell(from, to uint8) {
	at, threeState := a.aimedCell(), a.world().Rule().ThreeState
	if !threeState && from == 1 {
		a.setCell(at, a.flipped(at))
	} else if threeState && a.session.CellAt(at).State == from {
		a.setCell(at, patterns.Cell{State: to})
	}
}

func (a *app) setAimedState(state uint8) {
	if a.world().Rule().ThreeState {
		a.setCell(a.aimedCell(), patterns.Cell{State: state})
	}
}

// escape ends the most recent thing that is under way.
func (a *app) escape() {
	switch {
	case a.ghost != nil:
		a.ghost = nil
	case a.session.Seeking():
		a.session.StopSeeking()
	case a.playing || a.asked > 0:
		a.pause()
	default:
		a.selection = patterns.Rect{}
	}
	a.notice = notice{}
}

func (a *app) toggleMenu() { a.settings.MenuHidden = !a.settings.MenuHidden }
