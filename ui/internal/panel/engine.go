package panel

import (
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// engines are those that the user can choose for the open world.
var engines = []struct {
	name string
	choice
}{
	{sim.Auto, choice{"Auto", "Let lifegl move this world to whichever engine is the fastest"}},
	{sim.CPU, choice{"CPU", "Compute every generation of this world on the processor"}},
	{sim.GPU, choice{"GPU", "Compute every generation of this world on the graphics card"}},
	{sim.Hash, choice{"HashLife", "Skip generations, which suits a large pattern that repeats itself"}},
}

func engineCommands(doc *document.Document) (commands []command.Command) {
	for _, e := range engines {
		commands = append(commands, command.Command{
			Name: "Engine: " + e.label, Help: e.help, Also: "algorithm",
			When: func() error { return doc.World().CheckChoice(e.name) },
			Do:   func() { doc.Notices.Report(doc.Session.ChooseEngine(e.name)) },
		})
	}
	return commands
}

func (p *Run) engineRow(column *widget.Column) {
	var choices []choice
	lit := -1
	for i, e := range engines {
		choices = append(choices, e.choice)
		if e.name == p.Doc.World().Choice() {
			lit = i
		}
	}
	p.choose(p.labelled(p.UI.Row(column, menuRow), "Engine", 0)[0], choices, lit, func(i int) {
		p.Doc.Notices.Report(p.Doc.Session.ChooseEngine(engines[i].name))
	})
}
