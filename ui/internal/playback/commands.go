package playback

import (
	"errors"

	"github.com/lifegl/lifegl/ui/internal/command"
)

var errStill = errors.New("the world is standing still")

// Commands lists the player's commands.
func (p *Player) Commands() []command.Command {
	return []command.Command{{
		Group: command.Run, Name: "Play or pause", Keys: []string{"Enter", "C"},
		Help: "Start or stop the generations",
		Also: "run start generating",
		Do:   p.Toggle,
	}, {
		Group: command.Run, Name: "Next generation", Keys: []string{"Space"},
		Help:    "Advance by the step, which is one generation unless you change it",
		Repeats: true,
		Do:      p.Next,
	}, {
		Group: command.Run, Name: "Back", Keys: []string{"Backspace"},
		Help:    "Go back by the step",
		Repeats: true,
		Do:      func() { p.moveInTime(p.doc.Session.Back, p.step) },
	}, {
		Group: command.Run, Name: "One generation on", Keys: []string{"N"},
		Help:    "Advance one generation, whatever the step",
		Repeats: true,
		Do:      func() { p.queue(1) },
	}, {
		Group: command.Run, Name: "One generation back", Keys: []string{"B"},
		Help:    "Go back one generation, whatever the step",
		Repeats: true,
		Do:      func() { p.moveInTime(p.doc.Session.Back, 1) },
	}, {
		Group: command.Run, Name: "Larger step", Keys: []string{"}"},
		Help:    "Raise the step to the next power of two",
		Repeats: true,
		Do:      p.raiseStep,
	}, {
		Group: command.Run, Name: "Smaller step", Keys: []string{"{"},
		Help:    "Lower the step to the power of two below it",
		Repeats: true,
		Do:      p.lowerStep,
	}, {
		Group: command.Run, Name: "Stop", Keys: []string{"Esc"},
		Help: "Pause, or stop on the way to a generation",
		When: func() error { return command.Require(p.Moving(), errStill) },
		Do:   p.stop,
	}, {
		Group: command.Run, Name: "Faster", Keys: []string{"+", "="},
		Help:    "Play more steps a second",
		Also:    "speed",
		Repeats: true,
		Do:      func() { p.changeSpeed(1) },
	}, {
		Group: command.Run, Name: "Slower", Keys: []string{"-"},
		Help:    "Play fewer steps a second",
		Also:    "speed",
		Repeats: true,
		Do:      func() { p.changeSpeed(-1) },
	}, {
		Group: command.Run, Name: "Accelerate", Keys: []string{"A"},
		Help: "Double the speed twice a second, for as long as that makes the world faster, or stop that",
		Also: "hyperspeed hashlife",
		Do:   p.toggleAcceleration,
	}, {
		Group: command.Run, Name: "Reset", Keys: []string{"Ctrl+R"},
		Help: "Return to the starting pattern",
		Do:   p.reset,
	}, {
		Group: command.Edit, Name: "Undo", Keys: []string{"Ctrl+Z"},
		Help:    "Take back the generations since the last edit, or else that edit",
		Repeats: true,
		Do:      p.undo,
	}, {
		Group: command.Edit, Name: "Redo", Keys: []string{"Ctrl+Shift+Z", "Ctrl+Y"},
		Help:    "Reverse the last Undo or Reset",
		Repeats: true,
		Do:      func() { p.seek(p.doc.Session.Redo) },
	}, p.noRedCommand()}
}

func (p *Player) undo() {
	if !p.UndoFirst() {
		p.seek(p.doc.Session.Undo)
	}
}

func (p *Player) stop() {
	p.notices.Clear()
	if p.doc.Session.Seeking() {
		p.doc.Session.StopSeeking()
	} else {
		p.Pause()
	}
}
