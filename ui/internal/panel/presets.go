package panel

import (
	"image"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/setup"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

const presetsCommand = "Rule presets"

// Presets is the dialog that lists rules of every family.
type Presets struct {
	*Kit
	Doc   *document.Document
	Setup *setup.Setup
}

// Commands lists the dialog's commands.
func (p *Presets) Commands() []command.Command {
	return []command.Command{{
		Group: command.Edit, Name: presetsCommand,
		Help: "Choose a well-known rule, or type any",
		Also: "set change Generations hexagonal",
		Do:   p.show,
	}}
}

func (p *Presets) show() {
	all := presets()
	s := newSearch("Find a rule")
	p.Dialogs.ShowModal(presetsCommand, 560, 700, func(column *widget.Column) { p.layout(column, &s, all) })
}

func (p *Presets) layout(column *widget.Column, s *search, all []rule.Preset) {
	entered := s.field(p.UI, p.UI.Row(column, widget.RowHeight), "Search, or type any rule or name")
	found, err := p.findPresets(s.typed, all)
	if len(found) == 0 { // The text is then no rule either.
		p.UI.Paragraph(column, p.UI.Body, widget.Muted, notice.Sentence(err.Error()))
		return
	}
	s.results(p.UI, column.Rectangle, len(found), func(list *widget.Column) {
		for i, preset := range found {
			category := setup.CategoryOf(preset.Rule)
			startsCategory := i == 0 || category != setup.CategoryOf(found[i-1].Rule)
			if startsCategory && s.typed == "" { // The matches of a search come by rank.
				p.heading(list, category)
			}
			row := list.Cut(p.UI.Px(resultHeight))
			p.presetRow(row, preset, s.IsChosen(p.UI, i, row), entered)
		}
	})
}

// findPresets returns the presets that match a text. If the text is a rule, that comes first, and
// otherwise the error says why it is none.
func (p *Presets) findPresets(typed string, all []rule.Preset) ([]rule.Preset, error) {
	found := matching(typed, all, func(preset rule.Preset) (name, also, about string) {
		return preset.Name, setup.CategoryOf(preset.Rule) + " " + preset.Rule.Body(), preset.Description
	})
	r, err := rule.Parse(typed)
	name, _, _ := strings.Cut(typed, ":")
	if err != nil && strings.TrimSpace(name) != "" {
		r, err = p.Doc.OverrideRule(rule.Life(), typed)
	}
	if err != nil {
		return found, err
	}
	isTyped := func(preset rule.Preset) bool { return preset.Rule == r }
	first := rule.Preset{Name: typed, Description: "as typed", Rule: r}
	if i := slices.IndexFunc(all, isTyped); i >= 0 {
		first = all[i]
	}
	return append([]rule.Preset{first}, slices.DeleteFunc(found, isTyped)...), nil
}

func (p *Presets) presetRow(row image.Rectangle, preset rule.Preset, chosen, entered bool) {
	cells := p.UI.Split(row, 0, 52)
	if p.UI.Item(preset.Name, cells[0], chosen, widget.Tip{}) || (chosen && entered) {
		p.Dialogs.Close()
		p.Setup.ChoosePreset(preset)
	}
	tip := widget.Tip{Text: "Start again from a random field, under this rule"}
	if p.sideButton(cells[1], widget.Button{Label: "Soup", ID: "Soup: " + preset.Name, Tip: tip}) {
		p.Dialogs.Close()
		p.Setup.StartPreset(preset)
	}
	top := p.resultText(cells[0], widget.Text, preset.Name, preset.Description)
	top.Min.X += p.UI.Strong.Width(preset.Name) + p.UI.Px(widget.Gap)
	p.UI.Label(top, p.UI.Small, paint.Right, widget.Accent, p.remark(preset))
}

// remark is shown beside a preset's name: whether it is in use, and its text. A three-state rule's text
// is too long for that.
func (p *Presets) remark(preset rule.Preset) (remark string) {
	text := preset.Rule.Body()
	if text == p.Doc.Rule().Body() {
		remark = "in use   "
	}
	if text != preset.Name && preset.Rule.Family() != rule.ThreeState {
		remark += text
	}
	return remark
}
