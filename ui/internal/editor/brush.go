package editor

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
)

var errTwoStates = errors.New("this rule has only two states: X flips a cell")

// Brush is the state that is drawn. It is the chosen one if the rule has it and has more than two, and else 1.
func (e *Editor) Brush() uint8 {
	if states := e.doc.Rule().States(); states > 2 && int(e.brush) < states {
		return e.brush
	}
	return 1
}

// SetBrush chooses the state that is drawn.
func (e *Editor) SetBrush(state uint8) { e.brush = state }

// ChooseBrush is SetBrush, and says what is drawn now.
func (e *Editor) ChooseBrush(state uint8) {
	e.brush = state
	e.notices.Tell("Brush: " + e.DescribeState(state))
}

// brushCell is the cell that the brush draws.
func (e *Editor) brushCell() patterns.Cell {
	if e.doc.World().Colored() {
		return patterns.Cell{State: e.Brush(), Color: patterns.Color(e.settings.Cell)}
	}
	return patterns.Cell{State: e.Brush()}
}

// DescribeState names a state. Dying states share one name, and a table's transitions go by numbers, so those get
// their number too.
func (e *Editor) DescribeState(state uint8) string {
	r, name, number := e.doc.Rule(), e.doc.Session.StateName(state), fmt.Sprint("state ", state)
	if r.State(state).Dying || (r.Family() == rule.Table && name != number) {
		return name + " (" + number + ")"
	}
	return name
}

func (e *Editor) brushCommands() []command.Command {
	return slices.Concat(command.Digits(command.Command{
		Group: command.Edit, Name: "Set state",
		Help: "Give the aimed cell this state, if the rule has more than two",
		When: e.withManyStates,
	}, e.setAimed), []command.Command{{
		Group: command.Edit, Name: "Next brush state", Keys: []string{"."},
		Help:    "Draw with the next state, if the rule has more than two",
		When:    e.withManyStates,
		Repeats: true,
		Do:      func() { e.cycleBrush(1) },
	}, {
		Group: command.Edit, Name: "Previous brush state", Keys: []string{","},
		Help:    "Draw with the state before",
		When:    e.withManyStates,
		Repeats: true,
		Do:      func() { e.cycleBrush(-1) },
	}})
}

func (e *Editor) withManyStates() error {
	return command.Require(e.doc.Rule().States() > 2, errTwoStates)
}

func (e *Editor) cycleBrush(by int) {
	states := e.doc.Rule().States()
	e.ChooseBrush(uint8((int(e.Brush()) + by + states) % states))
}

func (e *Editor) setAimed(state uint8) {
	if states := e.doc.Rule().States(); int(state) < states {
		e.setCell(e.Aimed(), patterns.Cell{State: state})
	} else {
		e.notices.Report(fmt.Errorf("this rule's states run from 0 to %d", states-1))
	}
}
