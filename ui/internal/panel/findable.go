package panel

import (
	"errors"
	"slices"

	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/setup"
)

// This file has what a search finds beside the commands. They have no keys, and the manual does not list them.

func (p *Palette) presetCommands() (commands []command.Command) {
	for _, preset := range presets() {
		commands = append(commands, command.Command{
			Name: "Rule: " + preset.Name,
			Help: notice.Sentence(preset.Description),
			Also: "preset " + setup.CategoryOf(preset.Rule),
			Do:   func() { p.Setup.ChoosePreset(preset) },
		})
	}
	return commands
}

var errNoChance = errors.New("only a three-state rule has that: Ctrl+3 starts one")

// settingCommands reach the controls under More that are no commands.
func (p *Palette) settingCommands() []command.Command {
	show := func(name, heading, help string) command.Command {
		return command.Command{Name: name, Help: help, Do: func() {
			isItsHeading := func(title string) bool { return title == heading }
			p.Settings.Folded = slices.DeleteFunc(p.Settings.Folded, isItsHeading)
			p.Menu.setMore(true)
		}}
	}
	seed := show("Seed", chancesHeading, "Show the number that decides the three-state rule's chances")
	seed.When = func() error { return command.Require(p.Setup.Mode() == setup.ThreeStateMode, errNoChance) }
	commands := []command.Command{
		show("Engine", timeHeading, "Show the world's rate, and the choice of the CPU, the GPU or HashLife"),
		show("Timeline", timeHeading, "Show the slider that replays the past"),
		show("Step size", timeHeading, "Show the generations that Next, Back and Play move by"),
		show("Birth and survival", ruleHeading, "Show a switch for each count of neighbours"),
		show("Number of states", ruleHeading, "Show the field that gives a rule dying states, as in Generations"),
		show("World size", ruleHeading, "Show the width, the height, the shift and the twist of a world with edges"),
		show("Density", ruleHeading, "Show the share of cells that Random fills"),
		seed,
		{
			Name: "Wind", Help: "Show the dial on which the three-state rule's wind is dragged",
			When: seed.When,
			Do:   p.Menu.reveal,
		},
	}
	commands = append(commands, engineCommands(p.Doc)...)
	for i, shape := range shapes {
		commands = append(commands, command.Command{
			Name: "World: " + shape.label, Help: shape.help, Also: "edges shape topology",
			Do: func() { p.Setup.ChangeShape(rule.Shape(i)) },
		})
	}
	for _, n := range setup.Neighbourhoods {
		commands = append(commands, command.Command{
			Name: "Neighbourhood: " + n.Name, Help: n.Help, Also: "neighborhood",
			Do: func() { p.Setup.ChangeNeighbourhood(n) },
		})
	}
	return commands
}
