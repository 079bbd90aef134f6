package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/session"
)

var errNoGhost = errors.New("nothing is being pasted: Ctrl+V starts a paste, and Ctrl+I inserts a part")

// ghost is what a click will paste. Its origin goes to the aimed cell.
type ghost struct {
	session.Piece
	rule    rule.Rule // the one that it came with
	colored bool      // whether it brings colours
	age     int64     // the generations by which it has been advanced
}

// PasteModes are the commands that choose how a ghost combines with the world.
var PasteModes = [...]string{
	session.Or:   "Paste mode: or",
	session.Copy: "Paste mode: replace",
	session.Xor:  "Paste mode: xor",
}

// gollyModes is what Golly calls them.
var gollyModes = [...]string{session.Or: "or", session.Copy: "copy", session.Xor: "xor"}

func (e *Editor) ghostCommands() []command.Command {
	mode := func(m session.PasteMode, help string) command.Command {
		return command.Command{
			Group: command.Paste, Name: PasteModes[m],
			Help: help,
			Also: gollyModes[m],
			Do:   func() { e.pasteMode = m },
		}
	}
	return slices.Concat(command.Arrows(command.Command{
		Group: command.Paste, Name: "Nudge the ghost",
		Help: "By one cell",
		When: e.withGhost,
	}, "", e.nudgeGhost), []command.Command{
		{
			Group: command.Paste, Name: "Advance the ghost", Keys: []string{"Space"},
			Help:    "Step the ghost to its next phase",
			When:    e.withGhost,
			Repeats: true,
			Do:      e.advanceGhost,
		}, {
			Group: command.Paste, Name: "Place the ghost", Keys: []string{"Enter"},
			Help: "Put its cells into the world, as a click does",
			When: e.withGhost,
			Do:   func() { e.placeGhost(e.Aimed()) },
		}, {
			Group: command.Paste, Name: "Cancel the paste", Keys: []string{"Esc"},
			Help: "Drop the ghost",
			When: e.withGhost,
			Do:   e.cancelPaste,
		},
		mode(session.Or, "A ghost adds its cells to those beneath it"),
		mode(session.Copy, "A ghost replaces everything in its box"),
		mode(session.Xor, "A ghost empties the cells that are already in its state, and sets the others"),
		{
			Group: command.Paste, Name: "Next paste mode", Keys: []string{"Shift+M"},
			Help: "Go round or, replace and xor",
			Do:   e.nextPasteMode,
		},
	})
}

// Pasting reports whether there is a ghost.
func (e *Editor) Pasting() bool { return e.ghost != nil }

// PasteMode is the name of the mode in use.
func (e *Editor) PasteMode() string { return PasteModes[e.pasteMode] }

func (e *Editor) nextPasteMode() {
	e.pasteMode = (e.pasteMode + 1) % session.PasteMode(len(PasteModes))
	if !e.Pasting() { // The toolbar shows the mode only while there is a ghost.
		e.notices.Tell(e.PasteMode() + ".")
	}
}

func (e *Editor) withGhost() error { return command.Require(e.Pasting(), errNoGhost) }

func (e *Editor) nudgeGhost(dx, dy int64) { e.ghost.Piece = e.ghost.Moved(dx, dy) }

func (e *Editor) cancelPaste() {
	e.ghost = nil
	e.notices.Clear()
}

const (
	placingHint = " Click to place it."
	ghostHint   = "Click to place it. < and > rotate, X and Y flip, Space advances, arrows nudge, Esc cancels."
)

// Insert turns a pattern into a ghost that follows the pointer. If the pattern has no colours, it takes
// the one that is current when it is placed.
func (e *Editor) Insert(read document.Reader) {
	e.doc.Read(withinGhostLimit(read), e.doc.ReadOptions(), e.startGhost)
}

// ghostBudget is what a ghost's cells may take. A budget counts the cells twice.
const ghostBudget = 2 * session.MostRead

var errGhostTooLarge = fmt.Errorf("that is too much for one paste, which takes up to %s cells in %s: open it instead",
	figures.Grouped(session.MostEdited), memory.Format(session.MostRead))

// withinGhostLimit refuses a pattern that would hold the window up each time that it is turned or stepped.
func withinGhostLimit(read document.Reader) document.Reader {
	return func(options patterns.ReadOptions) (*patterns.File, error) {
		capped := cmp.Or(options.MaxMemory, memory.DefaultBudget()) > ghostBudget
		if capped {
			options.MaxMemory = ghostBudget
		}
		file, err := read(options)
		tooWide := capped && errors.Is(err, remedy.MoreMemory)
		if tooWide || (err == nil && file.Cells.Population() > session.MostEdited) {
			return nil, errGhostTooLarge
		}
		return file, err
	}
}

func (e *Editor) startGhost(file *patterns.File) {
	if file.Cells.Bounds().Empty() {
		e.notices.Tell("That pattern has no cells.")
		return
	}
	piece := session.Piece{Box: file.Frame.Union(file.Cells.Bounds()), Cells: file.Cells}
	e.Deselect()
	e.ghost = &ghost{Piece: piece.CenteredOn(patterns.Point{}), rule: file.Rule, colored: file.Colored}
	e.notices.Hint(strings.Join(append(notice.Sentences(file.Warnings), ghostHint), " "))
	if file.Format != "cells" && file.Format != "life106" { // These formats cannot name a rule.
		e.offerRule(file.Rule)
	}
}

// offerRule offers a paste's rule, if that is not the world's. The world keeps its shape if the rule can run in it.
func (e *Editor) offerRule(theirs rule.Rule) {
	offered := theirs
	offered.World = e.doc.Rule().World
	if offered.Identity() == e.doc.Rule().Identity() || offered == e.doc.Rule().WithoutHistory() {
		return
	}
	if offered.Validate(false) != nil {
		offered = theirs
	}
	text := fmt.Sprintf("This pattern is for %s, and the world runs %s.", offered.Body(), e.doc.Rule().Body())
	e.notices.Offer(text+placingHint, "Use its rule", func() { e.doc.UseRule(offered) })
}

// ghostCells yields the ghost's cells as this world can hold them. The brush supplies a colour or a
// kind of cell where the ghost has none of its own.
func (e *Editor) ghostCells(yield func(patterns.Point, patterns.Cell) bool) {
	r := e.doc.Rule()
	brush := e.brushCell()
	needsKind := e.ghost.rule.States() == 2 && r.States() > 2 && !r.HasDyingStates()
	for at, cell := range e.ghost.Cells.All() {
		if needsKind && r.State(brush.State).Alive {
			cell.State = brush.State
		} else {
			cell.State = session.ConvertState(cell.State, e.ghost.rule, r)
		}
		if !e.ghost.colored || !e.doc.World().Colored() {
			cell.Color = brush.Color
		}
		if cell.State != 0 && !yield(at, cell) {
			return
		}
	}
}

func (e *Editor) ghostPiece() session.Piece {
	piece := session.Piece{Box: e.ghost.Box, Cells: new(patterns.Grid)}
	for at, cell := range e.ghostCells {
		piece.Cells.Set(at.X, at.Y, cell)
	}
	return piece
}

func (e *Editor) advanceGhost() {
	g := e.ghost
	next, err := e.doc.Session.Evolved(e.ghostPiece(), g.age)
	if err == nil && next.Cells.Population() == 0 {
		err = errors.New("the ghost has no next phase: it would die out")
	}
	if e.notices.Report(err) {
		*g = ghost{Piece: next, rule: e.doc.Rule(), colored: g.colored && e.doc.World().Colored(), age: g.age + 1}
	}
}

func (e *Editor) placeGhost(at patterns.Point) {
	// The ghost is gone if Esc came between the press and the release.
	if e.Pasting() && e.notices.Report(e.doc.Edit().Paste(e.ghostPiece().Moved(at.X, at.Y), e.pasteMode)) {
		e.ghost = nil
		e.notices.KeepOnlyOffer(placingHint)
	}
}

func (e *Editor) paintGhost(at patterns.Point) {
	e.paintPreview(e.ghostCells, at)
	box := moved(e.ghost.Box, at)
	caption := fmt.Sprintf("%s at %d, %d", size(box), box.X, box.Y)
	if e.ghost.age > 0 {
		caption += fmt.Sprintf(", phase +%d", e.ghost.age)
	}
	e.paintBox(box, caption)
}
