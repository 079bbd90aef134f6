// Package editor changes cells with the pointer and the keys. It has the tools, the selection and
// the ghost, which is the preview of a paste, and it paints their marks.
package editor

import (
	"slices"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/camera"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/dialog"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/settings"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// Editor is the state of editing.
type Editor struct {
	ui       *widget.Context
	doc      *document.Document
	camera   *camera.Camera
	settings *settings.Settings
	notices  *notice.Bar
	dialogs  *dialog.Host

	gesture   gesture            // nil unless a button is down on the canvas
	button    widget.MouseButton // the one that began the gesture
	tool      tool
	selection selection
	ghost     *ghost // nil unless a paste is under way
	pasteMode session.PasteMode
	brush     uint8
	lastRead  nineCells
}

// New returns an editor that starts afresh with each pattern that is opened.
func New(doc *document.Document, c *camera.Camera) *Editor {
	e := &Editor{
		ui:       doc.Dialogs.UI,
		doc:      doc,
		camera:   c,
		settings: doc.Settings,
		notices:  doc.Notices,
		dialogs:  doc.Dialogs,
		brush:    1,
	}
	doc.OnShow(func() { e.gesture, e.selection, e.ghost = nil, selection{}, nil })
	return e
}

// Commands lists the editor's commands.
func (e *Editor) Commands() []command.Command {
	return slices.Concat(
		mouseCommands,
		e.toolCommands(),
		e.clipboardCommands(),
		e.ghostCommands(),
		e.cellCommands(),
		e.brushCommands(),
		e.selectionCommands(),
		e.transformCommands(),
	)
}

// DropGesture forgets a press whose release will go elsewhere.
func (e *Editor) DropGesture() { e.gesture = nil }

// Dragging reports whether a button is down on the canvas.
func (e *Editor) Dragging() bool { return e.gesture != nil }

func (e *Editor) pointerOnCanvas() bool {
	return !e.dialogs.Showing() && e.ui.Pointer.In(e.camera.Canvas()) && !e.ui.UsesPointer()
}

// Aimed is the cell under the pointer or, with the pointer elsewhere, in the middle.
func (e *Editor) Aimed() patterns.Point {
	if e.pointerOnCanvas() {
		return e.camera.CellUnder(e.ui.Pointer)
	}
	return e.camera.Center
}

// extent is the cells that the world has.
func (e *Editor) extent() patterns.Rect { return patterns.Extent(e.doc.Rule().World) }
