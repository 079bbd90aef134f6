package sim

// This file lets the user choose another engine for a world that is running.

import (
	"cmp"
	"errors"

	"github.com/lifegl/lifegl/internal/device/hashlife"
	"github.com/lifegl/lifegl/rule"
)

// Choice is the engine that the user wants for this world, which may be Auto.
func (w *Simulation) Choice() string {
	if w.choice == GPU && w.engine.whyNoGPU != nil {
		return Auto // it has been abandoned
	}
	return cmp.Or(w.choice, w.engine.name)
}

var errReference = errors.New("a world on the ref engine stays there")

// CheckChoice returns why Choose is sure to fail, or nil.
func (w *Simulation) CheckChoice(name string) error {
	switch {
	case w.engine.name == Ref || name == Ref:
		return errReference
	case name == Hash:
		return hashlife.Check(w.Rule(), w.Colored())
	case name == GPU:
		return w.engine.whyNoGPU
	}
	return CheckName(name)
}

// Choose moves the world to an engine, and keeps it there. If it fails, nothing has changed.
func (w *Simulation) Choose(name string) error {
	if err := w.CheckChoice(name); err != nil {
		return err
	}
	e := w.engine
	if name == GPU && !e.openGPU(evenSoftware) {
		return e.whyNoGPU
	}
	to := locationOf(name)
	staysForNow := name == Auto && (w.location != onGPU || e.whyAvoidGPU() == nil)
	if to != w.location && !staysForNow {
		moved, err := w.copyTo(to, w.Universe)
		if err != nil {
			return err
		}
		w.replace(moved, to)
	}
	if e.speeds[onCPU] == (speeds{})[onCPU] {
		e.speeds = guessSpeeds()
	}
	w.choice, w.treeChoice = name, treeChoice{announced: true}
	return nil
}

// dropChoiceUnlessItRuns goes back to Auto for a rule or a world that the chosen engine would refuse.
func (w *Simulation) dropChoiceUnlessItRuns(r rule.Rule, colored bool) {
	if w.choice == Hash && hashlife.Check(r, colored) != nil {
		w.choice = Auto
	}
}
