package panel

import (
	"fmt"
	"image"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/editor"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

const (
	previousStateCommand = "Previous brush state"
	nextStateCommand     = "Next brush state"
)

// States is the menu's section for a rule with more than two states: the colour of each state, and the brush.
type States struct {
	*Kit
	Doc    *document.Document
	Editor *editor.Editor
	View   *View
}

// Layout is a Section.
func (p *States) Layout(column *widget.Column) {
	r := p.Doc.Rule()
	if r.States() > 2 && r.Family() != rule.ThreeState { // That has its diagram.
		p.ramp(column)
		p.brushRow(column)
	}
}

func (p *States) brushRow(column *widget.Column) {
	cells := p.labelled(p.UI.Row(column, menuRow), "Brush", 22, 40, 22, menuRow, 0)
	p.Registry.Button(cells[0], previousStateCommand, widget.Button{Label: "−", ID: previousStateCommand})
	entry := widget.Entry{
		ID:      "Brush",
		Value:   fmt.Sprint(p.Editor.Brush()),
		Tip:     fieldTip("The state that you draw with"),
		Compact: true,
	}
	last := int64(p.Doc.Rule().States() - 1)
	parse := wholeNumber(0, last, fmt.Sprint("is not one of this rule's states, which run from 0 to ", last))
	valueField(p.Kit, column, cells[1], entry, parse, func(state int64) { p.Editor.SetBrush(uint8(state)) })
	p.Registry.Button(cells[2], nextStateCommand, widget.Button{Label: "+", ID: nextStateCommand})
	p.View.stateSwatch(cells[3], p.Editor.Brush())
	if p.Doc.Rule().HasDyingStates() { // Other names may be long, and go under the ramp.
		p.UI.Label(cells[4], p.UI.Body, paint.Left, widget.Text, p.Doc.Rule().StateName(p.Editor.Brush()))
	}
}

// ramp is a strip of the states' colours, along which the brush can be dragged.
func (p *States) ramp(column *widget.Column) {
	states := p.Doc.Rule().States()
	strip := p.UI.RowWithGap(column, 20, 2)
	var pointed uint8
	for state := range states {
		place := p.span(strip, state, state+1)
		p.UI.Canvas.Fill(place, paint.RGB(p.Settings.ColorOf(p.Doc.Rule(), uint8(state))))
		if p.UI.Pointer.X >= place.Min.X {
			pointed = uint8(state)
		}
	}
	tip := widget.Tip{
		Text: "Draw with this state: " + p.Editor.DescribeState(pointed),
		Keys: p.Registry.KeysOf(previousStateCommand, nextStateCommand),
	}
	if p.UI.Touch("Ramp", strip, tip).Dragged {
		p.Editor.SetBrush(pointed)
	}
	p.UI.Canvas.Frame(strip, p.UI.Px(1), widget.Border)
	brush := int(p.Editor.Brush())
	p.UI.Canvas.Frame(p.span(strip, brush, brush+1).Inset(-2*p.UI.Px(1)), 2*p.UI.Px(1), widget.Accent)
	if p.Doc.Rule().HasDyingStates() {
		p.agingCaptions(p.UI.Row(column, 14))
	} else {
		name := p.Doc.Rule().StateName(p.Editor.Brush())
		p.UI.Label(p.UI.Row(column, 14), p.UI.Small, paint.Middle, widget.Text, name)
	}
}

func (p *States) agingCaptions(captions image.Rectangle) {
	states := p.Doc.Rule().States()
	dying := "dying: 2"
	if states > 3 {
		dying += fmt.Sprint(" to ", states-1)
	}
	p.UI.Label(p.span(captions, 0, 1), p.UI.Small, paint.Middle, widget.Muted, "dead")
	p.UI.Label(p.span(captions, 1, 2), p.UI.Small, paint.Middle, widget.Muted, "alive")
	p.UI.Label(p.span(captions, 2, states), p.UI.Small, paint.Middle, widget.Muted, dying)
}

// span is the part of a row that stands for the states from first to just before end. If it has dying
// states, dead and alive stay wide enough for their captions, and those share the rest.
func (p *States) span(row image.Rectangle, first, end int) image.Rectangle {
	states := p.Doc.Rule().States()
	wide := row.Dx() / states
	if p.Doc.Rule().HasDyingStates() {
		wide = max(wide, p.UI.Px(36))
	}
	leftOf := func(state int) int {
		return row.Min.X + min(state, 2)*wide + max(state-2, 0)*(row.Dx()-2*wide)/(states-2)
	}
	return image.Rect(leftOf(first), row.Min.Y, leftOf(end), row.Max.Y)
}
