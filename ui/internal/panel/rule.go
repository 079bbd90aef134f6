package panel

import (
	"fmt"
	"math"
	"sync"

	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/setup"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// Rule is the menu's section for the rule and the world's shape.
type Rule struct {
	*Kit
	Doc   *document.Document
	Setup *setup.Setup

	// sideways is which edges of a torus take a shift. A world without a shift does not keep that.
	sideways bool
}

var presets = sync.OnceValue(setup.Presets)

// Main is a Section.
func (p *Rule) Main(column *widget.Column) {
	p.leaveGap(column)
	p.textRow(column)
	if p.Setup.Mode() == setup.ThreeStateMode { // Its diagram says more.
		return
	}
	for _, preset := range presets() {
		preset.Rule.World = p.Doc.Rule().World
		if preset.Rule == p.Doc.Rule() {
			p.UI.Paragraph(column, p.UI.Small, widget.Muted, preset.Name+": "+preset.Description)
			column.Cut(p.UI.Px(widget.Gap))
			return
		}
	}
}

const ruleHeading = "Rule and world"

// More is a Section.
func (p *Rule) More(column *widget.Column) {
	if !p.foldingHeading(column, ruleHeading) {
		return
	}
	r := p.Doc.Rule()
	if r.Family() != rule.ThreeState {
		p.conditionRows(column)
	}
	switch {
	case !setup.HasChoiceOfNeighbours(r):
	case r.Family() == rule.ThreeState || r.Family() == rule.History: // These have a fixed number of states.
		p.chooseNeighbourhood(p.UI.RowWithGap(column, 22, 3))
	default:
		p.neighbourhoodRow(column)
	}
	p.worldRows(column)
	p.sliderRow(column, slider{
		label:    "Density",
		value:    fmt.Sprintf("%.0f%%", 100*p.Settings.Density),
		position: p.Settings.Density,
		tip:      widget.Tip{Text: "The share of cells that Random fills"},
		move:     func(density float64) { p.Settings.Density = math.Round(density*100) / 100 },
	})
}

func (p *Rule) textRow(column *widget.Column) {
	cells := p.labelled(p.UI.Row(column, menuRow), "Rule", 0, 80)
	var typed rule.Rule
	entry := widget.Entry{
		ID:    "Rule",
		Value: session.RuleName(p.Doc.Rule()),
		Tip:   fieldTip("The rule, such as B36/S23, B2-a/S12 or 345/2/4, or a name such as DryLife or a table's"),
		Check: func(text string) (mistake int, err error) {
			typed, mistake, err = p.Setup.ParseRule(text)
			return mistake, err
		},
	}
	if p.checkedField(column, cells[0], entry) {
		p.Setup.ChangeRule(typed)
	}
	p.Registry.Button(cells[1], presetsCommand, widget.Button{Label: "Presets", Icon: widget.MoreIcon})
}
