package panel

import (
	"image"
	"slices"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/setup"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// Palette is the dialog that finds any command, preset or setting by name.
type Palette struct {
	*Kit
	Menu  *Menu
	Setup *setup.Setup
	Doc   *document.Document
}

// Commands lists the dialog's commands.
func (p *Palette) Commands() []command.Command {
	return []command.Command{{
		Group: command.Window, Name: "Find a command", Keys: []string{"Ctrl+K"},
		Help: "Search the commands, the rule presets and the settings",
		Do:   p.show,
	}}
}

func (p *Palette) show() {
	all := slices.DeleteFunc(slices.Clone(p.Registry.All()), func(c command.Command) bool { return c.Do == nil })
	slices.SortStableFunc(all, func(a, b command.Command) int {
		return slices.Index(command.Groups, a.Group) - slices.Index(command.Groups, b.Group)
	})
	all = slices.Concat(all, p.settingCommands(), p.presetCommands())
	s := newSearch("Command")
	s.restart(p.UI)
	p.Dialogs.ShowModal("Commands", 620, 560, func(column *widget.Column) { p.layout(column, &s, all) })
}

func (p *Palette) layout(column *widget.Column, s *search, all []command.Command) {
	const hint = "Type a command, a rule or a word such as fire, and press Enter"
	entered := s.field(p.UI, p.UI.Row(column, widget.RowHeight), hint)
	matches := matching(s.typed, all, func(c command.Command) (name, also, about string) {
		return c.Name, c.Also, c.Help + " " + string(c.Group) + " " + c.KeyText()
	})
	s.results(p.UI, column.Rectangle, len(matches), func(list *widget.Column) {
		for i, match := range matches {
			row := list.Cut(p.UI.Px(resultHeight))
			chosen := s.IsChosen(p.UI, i, row)
			if p.UI.Item("Command: "+match.Name, row, chosen, widget.Tip{}) || (chosen && entered) {
				p.Dialogs.Close()
				p.Registry.Do(match)
			}
			p.paintCommand(row, match)
		}
	})
}

// paintCommand dims a command that does not apply now.
func (p *Palette) paintCommand(row image.Rectangle, listed command.Command) {
	color := widget.Text
	if listed.Refusal() != nil {
		color = widget.Faint
	}
	top := p.resultText(row, color, listed.Name, listed.Help)
	p.UI.Label(top, p.UI.Small, paint.Right, widget.Accent, listed.KeyText())
}
