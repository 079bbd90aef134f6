package panel

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/ui/internal/setup"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// halves is in the order of setup.Half.
var halves = []choice{{"Birth", "A dead cell is born"}, {"Survival", "A live cell survives"}}

// conditionRows has a row of switches for birth, and one for survival.
func (p *Rule) conditionRows(column *widget.Column) {
	reason := setup.WhyNoDraft(p.Doc.Rule())
	if reason != "" {
		p.UI.Paragraph(column, p.UI.Small, widget.Muted, reason)
		column.Cut(p.UI.Px(widget.Gap))
		return
	}
	draft := setup.DraftOf(p.Doc.Rule())
	p.countRow(column, draft, setup.Birth)
	p.countRow(column, draft, setup.Survival)
	column.Cut(p.UI.Px(3))
}

// countRow has a switch for each count of neighbours.
func (p *Rule) countRow(column *widget.Column, draft *setup.Draft, half setup.Half) {
	cells := p.UI.Split(p.UI.RowWithGap(column, 22, 3), 50, 0, 32)
	p.label(cells[0], halves[half].label)
	places := p.spread(cells[1], make([]int, 9))
	for count, conditions := range draft.Neighbourhood.Conditions() {
		clicked, partly := p.countButton(places[count], draft, half, count)
		if clicked && partly {
			p.showLetters(half) // Switching the whole count would lose its letters.
		} else if clicked {
			p.Setup.ChangeConditions(draft.Switch(half, conditions...))
		}
	}
	letters := p.Registry.Named(lettersCommand)
	button := widget.Button{Label: "a–z", ID: halves[half].label + " letters", Tip: letters.Tip()}
	if letters.Refusal() == nil && p.UI.Button(cells[2], button) {
		p.showLetters(half)
	}
}

// countButton is lit if a count is in the rule. If the count is only partly in, a line under the button
// shows the share of its arrangements that are.
func (p *Rule) countButton(r image.Rectangle, draft *setup.Draft, half setup.Half, count int) (clicked, partly bool) {
	conditions := draft.Neighbourhood.Conditions()[count]
	held := draft.Holds(half, conditions...)
	partly = 0 < held && held < len(conditions)
	tip := halves[half].help + " with " + figures.Count(int64(count), "live neighbour")
	if partly {
		tip += fmt.Sprintf(", in %d of their %d arrangements", held, len(conditions))
	}
	clicked = p.UI.Button(r, widget.Button{
		Label:   strconv.Itoa(count),
		ID:      fmt.Sprint(halves[half].label, " ", count),
		Tip:     widget.Tip{Text: tip},
		Primary: held == len(conditions),
		Chosen:  partly,
	})
	if partly {
		inner := r.Inset(p.UI.Px(2))
		right := inner.Min.X + max(inner.Dx()*held/len(conditions), 1)
		p.UI.Canvas.Fill(image.Rect(inner.Min.X, inner.Max.Y-p.UI.Px(2), right, inner.Max.Y), widget.Accent)
	}
	return clicked, partly
}

// neighbourhoodRow chooses the neighbourhood and the number of states.
func (p *Rule) chooseNeighbourhood(row image.Rectangle) {
	var choices []choice
	for _, n := range setup.Neighbourhoods {
		choices = append(choices, choice{n.Name, n.Help})
	}
	current := slices.Index(setup.Neighbourhoods, setup.NeighbourhoodOf(p.Doc.Rule()))
	p.choose(row, choices, current, func(i int) { p.Setup.ChangeNeighbourhood(setup.Neighbourhoods[i]) })
}

func (p *Rule) neighbourhoodRow(column *widget.Column) {
	cells := p.row(column, 0, 42, 34)
	p.chooseNeighbourhood(cells[0])
	p.UI.Label(cells[1], p.UI.Body, paint.Right, widget.Muted, "States")
	entry := widget.Entry{
		ID:      "States",
		Value:   strconv.Itoa(p.Doc.Rule().States()),
		Tip:     fieldTip("From 2 to 256. With more than 2, a cell that does not survive passes through dying states"),
		Compact: true,
	}
	valueField(p.Kit, column, cells[2], entry, setup.ParseStates, p.Setup.ChangeStates)
}
