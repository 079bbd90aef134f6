package panel

import (
	"errors"
	"image"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/setup"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

const (
	lettersCommand = "Rule letters"
	mostLetters    = 13 // for four neighbours
)

var errNoLetters = errors.New("only a rule that counts the eight Moore neighbours has letters")

// Commands lists the section's commands.
func (p *Rule) Commands() []command.Command {
	return []command.Command{{
		Group: command.Edit, Name: lettersCommand,
		Help: "Choose the arrangements of neighbours that give birth or survival",
		Also: "Hensel isotropic non-totalistic",
		When: func() error { return command.Require(hasLetters(p.Doc.Rule()), errNoLetters) },
		Do:   func() { p.showLetters(setup.Birth) },
	}}
}

// hasLetters reports whether Hensel's letters can be switched in a rule.
func hasLetters(r rule.Rule) bool {
	return setup.WhyNoDraft(r) == "" && setup.NeighbourhoodOf(r) == setup.Moore
}

// showLetters opens a dialog with a switch for each of Hensel's arrangements.
func (p *Rule) showLetters(half setup.Half) {
	p.Dialogs.ShowModal("Arrangements of neighbours", 600, 530, func(column *widget.Column) {
		cells := p.UI.Split(p.UI.Row(column, widget.RowHeight), 160, 0)
		p.choose(cells[0], halves, int(half), func(i int) { half = setup.Half(i) })
		p.UI.Label(cells[1], p.UI.Strong, paint.Right, widget.Accent, p.Doc.Rule().Body())
		p.UI.Scroll("letters", column.Rectangle, 10, func(page *widget.Column) { p.letterRows(page, half) })
	})
}

// letterRows has a row for each count of neighbours.
func (p *Rule) letterRows(column *widget.Column, half setup.Half) {
	if !hasLetters(p.Doc.Rule()) { // A dropped file may have changed the rule.
		return
	}
	draft := setup.DraftOf(p.Doc.Rule())
	for count, conditions := range draft.Neighbourhood.Conditions() {
		places := p.spread(p.UI.RowWithGap(column, 44, 3), make([]int, 1+mostLetters))
		square := widget.Centered(places[0], p.UI.Px(24), p.UI.Px(24))
		if clicked, _ := p.countButton(square, draft, half, count); clicked {
			p.Setup.ChangeConditions(draft.Switch(half, conditions...))
		}
		for i, condition := range conditions {
			if p.arrangementButton(places[1+i], condition, half, draft.Holds(half, condition) > 0) {
				p.Setup.ChangeConditions(draft.Switch(half, condition))
			}
		}
	}
}

// arrangementButton draws the nine cells of an arrangement above its name, and reports a click.
func (p *Rule) arrangementButton(r image.Rectangle, condition setup.Condition, half setup.Half, on bool) bool {
	const middle = 4
	tip := widget.Tip{Text: halves[half].help + " among these, turned or mirrored in any way"}
	clicked := p.UI.Item("Arrangement "+condition.Name, r, on, tip)
	side := p.UI.Px(8)
	column := widget.ColumnIn(r)
	grid := widget.Centered(column.Cut(p.UI.Px(30)), 3*side, 3*side)
	for i := range 9 {
		color := widget.Control
		alive := condition.Cells>>i&1 != 0
		switch {
		case i == middle && half == setup.Survival:
			color = widget.Text
		case alive && on:
			color = widget.AccentLit
		case alive:
			color = widget.Faint
		}
		p.UI.Canvas.Fill(widget.Rect(grid.Min.Add(image.Pt(i%3, i/3).Mul(side)), side-1, side-1), color)
	}
	p.UI.Label(column.Sub(image.Pt(0, p.UI.Px(2))), p.UI.Small, paint.Middle, widget.Muted, condition.Name)
	return clicked
}
