package editor

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// middleCell is the index of the middle one of nine cells in reading order.
const middleCell = 4

// nineCells is the cells around one position, which serve until the world changes.
type nineCells struct {
	session *session.Session
	version int
	at      patterns.Point
	cells   [9]patterns.Cell
	// neighbours is the states in a large neighbourhood, once they are needed.
	neighbours []uint8
}

// around reads the world only if it must, since each read waits for the device.
func (e *Editor) around(at patterns.Point) [9]patterns.Cell {
	if s := e.doc.Session; e.lastRead.session != s || e.lastRead.version != s.Version || e.lastRead.at != at {
		e.lastRead = nineCells{session: s, version: s.Version, at: at, cells: s.Around(at)}
	}
	return e.lastRead.cells
}

// DescribeAimed gives the aimed cell's position and state.
func (e *Editor) DescribeAimed() string {
	at := e.Aimed()
	var cell patterns.Cell
	if e.extent().Contains(at.X, at.Y) {
		cell = e.around(at)[middleCell]
	}
	text := fmt.Sprintf("%d, %d: %s", at.X, at.Y, e.DescribeState(cell.State))
	if e.doc.World().Colored() && cell.State != 0 {
		text += ", " + cell.Color.String()
	}
	return text
}

// Explain says what a cell is, and what the rule will make of it.
func (e *Editor) Explain(at patterns.Point) (state, fate string) {
	cells := e.around(at)
	var states [9]uint8
	for i, cell := range cells {
		states[i] = cell.State
	}
	explained := e.doc.Rule().Explain(states, e.doc.World().Generation())
	if e.doc.Rule().Family() == rule.LargerThanLife && states[middleCell] <= 1 {
		explained.Fate += e.explainRange(at, states[middleCell])
	}
	if e.doc.World().Colored() {
		explained.Fate += explainColor(explained, cells)
	}
	var renamings []string // A preset may have its own names for the rule's states.
	for state, name := range e.doc.Session.StateNames() {
		if name != "" {
			renamings = append(renamings, e.doc.Rule().StateName(uint8(state)), name)
		}
	}
	renamed := strings.NewReplacer(renamings...)
	return renamed.Replace(explained.Cell), renamed.Replace(explained.Fate)
}

// widestCounted is the largest range whose cells are counted as the pointer moves.
const widestCounted = 25

// explainRange returns a sentence on the cells in a large neighbourhood, or nothing if they are too many to count.
func (e *Editor) explainRange(at patterns.Point, state uint8) string {
	r := e.doc.Rule()
	if r.Range() > widestCounted {
		return ""
	}
	if e.lastRead.neighbours == nil { // Explain has just read the nine cells there.
		e.lastRead.neighbours = e.doc.Session.Neighbours(at)
	}
	live := bytes.Count(e.lastRead.neighbours, []byte{1})
	if state == 1 && r.Definition().Ranged.CountsMiddle {
		live++
	}
	next := r.StateName(r.Next(state, e.lastRead.neighbours, 0))
	return fmt.Sprintf(" The count is %s, so it is %s next.", figures.Grouped(int64(live)), next)
}

// explainColor returns a sentence on the colour that a cell will have, or nothing if it will be dead.
func explainColor(explained rule.Explanation, cells [9]patterns.Cell) string {
	if explained.Survives {
		return fmt.Sprintf(" It keeps its colour, %s.", cells[middleCell].Color)
	}
	n := patterns.Color(len(explained.Parents))
	if n == 0 {
		return ""
	}
	var names []string
	var r, g, b patterns.Color
	for _, i := range explained.Parents {
		parent := cells[i].Color
		names = append(names, parent.String())
		r, g, b = r+parent>>16&0xff, g+parent>>8&0xff, b+parent&0xff
	}
	mean := func(sum patterns.Color) patterns.Color { return (sum + n/2) / n }
	return fmt.Sprintf(" Its parents %s blend to %s.", strings.Join(names, ", "), mean(r)<<16|mean(g)<<8|mean(b))
}

// isNearLife reports whether a cell is not empty, or has a live neighbour. Any other has nothing worth explaining.
func (e *Editor) isNearLife(at patterns.Point) bool {
	if !e.extent().Contains(at.X, at.Y) {
		return false
	}
	cells, r := e.around(at), e.doc.Rule()
	if r.Family() == rule.LargerThanLife { // Its neighbours are too many to look through.
		return slices.ContainsFunc(cells[:], func(cell patterns.Cell) bool { return cell.State != 0 })
	}
	isLive := func(offset image.Point) bool {
		state := r.State(cells[middleCell+3*offset.Y+offset.X].State)
		return state.Alive && !state.Dying
	}
	return cells[middleCell].State != 0 || slices.ContainsFunc(r.NeighbourOffsets(), isLive)
}

// paintExplanation shows a card in the canvas's top corner, or lower down if the pointer is there.
func (e *Editor) paintExplanation(at patterns.Point, canvas image.Rectangle) {
	c := e.ui
	padding, side := c.Px(12), c.Px(16)
	width := min(c.Px(250), canvas.Dx()-3*side-5*padding)
	if width < c.Px(120) {
		return
	}
	state, fate := e.Explain(at)
	heading := notice.Sentence(state)
	height := max((len(c.Strong.Wrap(heading, width))+len(c.Body.Wrap(fate, width)))*c.Body.Height, 3*side)
	box := image.Rect(0, 0, width+3*side+3*padding, height+2*padding)
	box = box.Add(image.Pt(canvas.Max.X-box.Dx()-padding, canvas.Min.Y+padding))
	if c.Pointer.In(box.Inset(-2 * side)) {
		box = box.Add(image.Pt(0, canvas.Dy()/2))
	}
	c.Box(box, widget.Card, widget.Border)
	e.paintNeighbourhood(at, box.Inset(padding).Min, side)
	text := widget.ColumnIn(widget.Narrowed(box.Inset(padding), 3*side+padding, 0))
	c.Paragraph(text, c.Strong, widget.Text, heading)
	c.Paragraph(text, c.Body, widget.Muted, fate)
}

// paintNeighbourhood shows a cell among those around it, laid out as on the canvas. Those that are not
// its neighbours under the rule are dimmed. Nine cells say nothing under Larger than Life, so there it shows just one.
func (e *Editor) paintNeighbourhood(at patterns.Point, corner image.Point, side int) {
	if e.doc.Rule().Family() == rule.LargerThanLife {
		square := widget.Rect(corner, 3*side, 3*side)
		e.ui.Canvas.Fill(square, widget.Accent)
		e.ui.Canvas.Fill(square.Inset(e.ui.Px(1)), e.CellColor(e.around(at)[middleCell]))
		return
	}
	for i, cell := range e.around(at) {
		offset := image.Pt(i%3-1, i/3-1)
		square := widget.Rect(corner.Add(image.Pt(i%3, i/3).Mul(side)), side, side)
		radius := 0
		if e.camera.Hexagonal {
			square = square.Sub(image.Pt(offset.Y*side/2, 0))
			radius = side
		}
		border, fill := widget.Control, e.CellColor(cell)
		switch {
		case i == middleCell:
			border = widget.Accent
		case slices.Contains(e.doc.Rule().NeighbourOffsets(), offset):
		case e.camera.Hexagonal:
			continue // On hexagons, these two corners do not touch the cell.
		default:
			border, fill = widget.Card, fill.Alpha(48)
		}
		e.ui.Canvas.Round(square, radius, border)
		e.ui.Canvas.Round(square.Inset(e.ui.Px(1)), radius, fill)
	}
}
