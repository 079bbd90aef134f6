package ui

import (
	"errors"
	"image"
	"math"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// tools is the state of editing with the pointer.
type tools struct {
	drag       drag
	brushState uint8 // under three states
	selection  patterns.Rect
	ghost      *patterns.Grid // what a click will paste, centred on the origin
}

type dragKind int

const (
	noDrag   dragKind = iota
	clicking          // until the pointer moves away
	panning
	painting
	selecting
)

type drag struct {
	kind   dragKind
	button widget.Button
	pixel  image.Point
	cell   patterns.Point
	ink    patterns.Cell
}

const (
	// clickSlack is how far a click may slip, in layout units.
	clickSlack = 4
	// longestStroke is the most cells that one pointer movement paints.
	longestStroke = 8192
)

var errOutsideWorld = errors.New("that cell is outside the world")

// toFramebuffer converts a pointer position, which on some systems is not in pixels.
func toFramebuffer(x, y float64, window, framebuffer image.Point) image.Point {
	return image.Pt(int(math.Floor(x*float64(framebuffer.X)/float64(max(window.X, 1)))), int(math.Floor(y*float64(framebuffer.Y)/float64(max(window.Y, 1)))))
}

func (a *app) pointerOnCanvas() bool {
	return a.dialog == nil && a.ui.Pointer.In(a.canvas()) && a.ui.Hovered() == "" && a.ui.Held() == ""
}

// aimedCell is the cell under the pointer or, with the pointer elsewhere, in the middle.
func (a *app) aimedCell() patterns.Point {
	if a.pointerOnCanvas() {
		return a.cellAt(a.ui.Pointer)
	}
	return a.camera.Center
}

func (a *app) handlePointer(event widget.Event) {
	switch {
	case event.Kind == widget.Wheel && event.At.In(a.canvas()):
		a.zoomBy(event.At.Sub(a.canvas().Min), math.Pow(zoomPerNotch, event.Notches))
	case event.Kind == widget.Press && a.drag.kind == noDrag && a.pointerOnCanvas():
		a.startDrag(event)
	case event.Kind == widget.Move:
		a.dragTo(event.At)
	case event.Kind == widget.Release && event.Button == a.drag.button:
		a.dragTo(event.At)
		if a.drag.kind == clicking {
			a.click(a.drag.cell)
		}
		a.drag = drag{}
	}
}

func (a *app) startDrag(event widget.Event) {
	a.drag = drag{kind: clicking, button: event.Button, pixel: event.At, cell: a.cellAt(event.At)}
	switch {
	case event.Button == widget.MiddleButton:
		a.drag.kind = panning
	case event.Button == widget.RightButton:
		a.drag.kind, a.drag.ink = painting, a.flipped(a.drag.cell)
		a.session.BeginGesture()
		a.dragTo(event.At)
	case event.Shift:
		a.drag.kind = selecting
		a.dragTo(event.At)
	}
}

func (a *app) dragTo(pixel image.Point) {
	d := &a.drag
	moved := pixel.Sub(d.pixel)
	if d.kind == clicking && math.Hypot(float64(moved.X), float64(moved.Y)) > float64(a.ui.Px(clickSlack)) {
		d.kind = panning
	}
	switch d.kind {
	case panning:
		a.camera.Pan(float64(moved.X), float64(moved.Y))
		d.pixel = pixel
	case selecting:
		a.selection = spanning(d.cell, a.cellAt(pixel)).Intersect(patterns.Extent(a.world().Rule().World))
	case painting:
		from := d.cell
		d.cell = a.cellAt(pixel)
		a.paintLine(from, d.cell, d.ink)
	}
}

func (a *app) paintLine(from, to patterns.Point, ink patterns.Cell) {
	dx, dy := float64(to.X)-float64(from.X), float64(to.Y)-float64(from.Y)
	if max(math.Abs(dx), math.Abs(dy)) > longestStroke {
		a.tell("Zoom in to draw.")
		return
	}
	dx, dy = float64(to.X-from.X), float64(to.Y-from.Y) // exact, now that they are known to be small
	cells, steps := session.Cells{to: ink}, max(math.Abs(dx), math.Abs(dy))
	for i := 0.0; i < steps; i++ {
		cells[patterns.Point{X: from.X + int64(math.Round(dx*i/steps)), Y: from.Y + int64(math.Round(dy*i/steps))}] = ink
	}
	a.report(a.session.Set(cells))
}

func (a *app) click(at patterns.Point) {
	if a.ghost != nil {
		a.dropGhost(at)
		return
	}
	a.selection = patterns.Rect{}
	a.setCell(at, a.flipped(at))
}

// flipped returns what a click makes of a cell: the brush, or nothing if it is in the brush's state.
func (a *app) flipped(at patterns.Point) patterns.Cell {
	brush := patterns.Cell{State: 1}
	if a.world().Rule().ThreeState {
		brush.State = a.brushState
	}
	if a.world().Colored() {
		brush.Color = patterns.Color(a.settings.Cell)
	}
	if a.session.CellAt(at).State == brush.State {
		return patterns.Cell{}
	}
	return brush
}

func (a *app) setCell(at patterns.Point, cell patterns.Cell) {
	if !patterns.Extent(a.world().Rule().World).Contains(at.X, at.Y) {
		a.report(errOutsideWorld)
		return
	}
	a.edit(func() error { return a.session.Set(session.Cells{at: cell}) })
}

// edit makes a change as one undo step, and reports whether it worked.
func (a *app) edit(change func() error) bool {
	a.session.BeginGesture()
	return a.report(change())
}
