package sim

// This file carries out Auto's moves. Each reports whether the world moved, and otherwise leaves it as it was.

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// The reasons for a move, as the user is told them.
const (
	forSpeed      = "it is faster for this work"
	forRoom       = "it has more room"
	forLessMemory = "it needs less memory"
)

func (w *Simulation) replace(u Universe, at location) {
	w.Close()
	w.Universe, w.location = u, at
	w.moves++
}

// copyTo returns a copy of a Universe in a location.
func (w *Simulation) copyTo(at location, u Universe) (Universe, error) {
	switch {
	case u.SkipsGenerations() == (at == onTree):
		return u.clone(w.engine.device(at), w.options)
	case at == onTree:
		return newTree(u.Stream(), w.budgetIn(at))
	}
	p, err := u.Stream().Expand(w.budgetIn(onCPU))
	if err != nil {
		return nil, err
	}
	return w.newUniverse(at, p)
}

// changeDevice moves tiles from the CPU to the GPU, or back.
func (w *Simulation) changeDevice(why string) bool {
	to := w.location.otherDevice()
	if to == onGPU && !w.engine.openGPU(hardwareOnly) {
		tell(w.engine.Moved, "staying on the cpu engine: "+w.engine.whyAvoidGPU().Error())
		return false
	}
	moved, err := w.copyTo(to, w.Universe)
	if err == nil {
		began := time.Now()
		if err = moved.Prepare(tile.MaxDepth); err != nil {
			moved.Close()
		}
		w.engine.addPreparingTime(began)
	}
	if err != nil {
		w.outgrew[to] = w.Usage().Bytes
		tell(w.engine.Moved, fmt.Sprintf("staying on the %s engine: %v", w.EngineName(), err))
		return false
	}
	w.replace(moved, to)
	w.engine.noteRule(to, w.Rule())
	w.deviceChoice = deviceChoice{changes: w.deviceChoice.changes + 1}
	w.announceMove(w.Generation(), why)
	return true
}

// moveToTree starts a trial, unless the tree alone takes so much of the budget that too little is left for memos.
func (w *Simulation) moveToTree(interval int64) bool {
	c := &w.treeChoice
	began := time.Now()
	c.mayStall = false
	converted, err := w.copyTo(onTree, w.Universe)
	if err != nil || converted.CopyingCost() > w.budgetIn(onTree)/8 {
		if err == nil {
			converted.Close()
		}
		w.giveUp(time.Since(began))
		return false
	}
	c.trial = trial{from: w.location, firstGeneration: w.Generation(), wasTooBig: w.isTooBigAsTiles()}
	c.credit -= time.Since(began).Seconds()
	c.announced = false // until the trial goes well
	w.replace(converted, onTree)
	c.trial.correction = c.secondsPerGeneration / max(w.estimateOnTiles(interval), math.SmallestNonzeroFloat32)
	return true
}

// moveToTiles takes the world from the tree to the device that it came from, if it fits there with room to grow.
func (w *Simulation) moveToTiles(why string) bool {
	c := &w.treeChoice
	began := time.Now()
	bytes := w.Usage().Bytes
	nearlyOutgrown := w.outgrew[c.trial.from] > 0 && bytes > w.outgrew[c.trial.from]/2
	if nearlyOutgrown || bytes > w.budgetIn(c.trial.from)/2 {
		return false
	}
	if w.engine.whyNoGPU != nil {
		c.trial.from = onCPU
	}
	moved, err := w.copyTo(c.trial.from, w.Universe)
	if err != nil {
		w.outgrew[c.trial.from] = bytes
		return false
	}
	w.replace(moved, c.trial.from)
	w.giveUp(time.Since(began))
	if c.announced {
		w.announceMove(w.Generation(), why)
	}
	return true
}

// moveForRoom moves the world to tiles that have more room, if err says that it has run out of memory.
func (w *Simulation) moveForRoom(err error) bool {
	if w.location == onTree {
		return w.Choice() == Auto && errors.Is(err, remedy.MoreMemory) && w.moveToTiles(forRoom)
	}
	tooBig, outOfMemory := errors.AsType[*engine.MemoryError](err)
	other := w.location.otherDevice()
	if !outOfMemory || !w.mayChangeDevice() || !w.hasRoom(other, tooBig) {
		return false
	}
	w.outgrew[w.location] = int64(tooBig.Need)
	return w.outgrew[other] == 0 && w.changeDevice(forRoom)
}

// hasRoom reports whether one device could hold what the other has refused.
func (w *Simulation) hasRoom(at location, refused *engine.MemoryError) bool {
	if w.options.MaxMemory > 0 && refused.Need > float64(w.options.MaxMemory) {
		return false // the user's limit holds on both, so the GPU need not be opened
	}
	usable := at == onCPU || w.engine.openGPU(hardwareOnly)
	return usable && refused.Need <= float64(w.budgetIn(at))
}

// moveToTreeForRoom moves the world to the tree, if err says that it has outgrown its tiles.
func (w *Simulation) moveToTreeForRoom(err error, last slice) bool {
	tooBig, outOfMemory := errors.AsType[*engine.MemoryError](err)
	if !outOfMemory || w.location == onTree || !w.mayUseTree() {
		return false
	}
	// A huge dense world would take long to convert, and be no smaller for it.
	if convertsSlowly(w.Usage(), last.allowed) && w.isDenserThan(ashDensity) {
		return false
	}
	w.outgrew[w.location] = int64(tooBig.Need)
	if !w.moveToTree(last.interval) {
		return false
	}
	w.announceTree(forLessMemory)
	return true
}

func (w *Simulation) announceTree(why string) {
	if c := &w.treeChoice; !c.announced {
		c.announced = true
		w.announceMove(c.trial.firstGeneration, why)
	}
}

func (w *Simulation) announceMove(generation int64, why string) {
	const format = "moved to the %s engine (%s) at generation %d: %s"
	tell(w.engine.Moved, fmt.Sprintf(format, w.EngineName(), w.Device(), generation, why))
}
