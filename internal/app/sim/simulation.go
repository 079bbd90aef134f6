package sim

import (
	"errors"
	"fmt"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

// Simulation is what commands and the viewer run: a Universe, which Auto may replace with a
// copy in another location.
type Simulation struct {
	Universe
	engine   *Engine
	options  engine.Options
	location location
	moves    int
	preferences

	// The rest is for Auto.
	firstGeneration int64 // from which Engine.ExpectedGenerations count
	deviceChoice    deviceChoice
	treeChoice      treeChoice
	// outgrew has the bytes that the world needed when a location refused it, or 0 if that never happened.
	outgrew [locations]int64
}

// preferences are the caller's, and outlast a new start.
type preferences struct {
	choice          string // the engine, if it is not the one that was opened
	largestSnapshot int64  // see KeepSnapshotsUnder
}

// NewWorld starts a world from a pattern and, unless it is nil, a soup over it.
func (e *Engine) NewWorld(p *patterns.Pattern, soup *patterns.Soup, options engine.Options) (*Simulation, error) {
	return (&Simulation{engine: e, options: options}).another(p, soup)
}

// another starts a world with the same engine, options and preferences.
func (w *Simulation) another(p *patterns.Pattern, soup *patterns.Soup) (*Simulation, error) {
	fresh := &Simulation{engine: w.engine, options: w.options, preferences: w.preferences}
	fresh.firstGeneration = p.Generation
	fresh.dropChoiceUnlessItRuns(p.Rule, p.Colored)
	if err := fresh.start(p, soup); err != nil {
		return nil, err
	}
	return fresh, nil
}

func (w *Simulation) start(p *patterns.Pattern, soup *patterns.Soup) (err error) {
	if w.Choice() == Hash {
		return w.startOn(onTree, p, soup)
	}
	if w.Choice() == Auto && soup == nil {
		started, err := w.startOnTreeIfItSuits(p)
		if started || err != nil {
			return err
		}
	}
	p, err = p.Expand(w.options.MaxMemory)
	if err != nil {
		return err
	}
	first := w.firstDevice(p, soup)
	err = w.startOn(first, p, soup)
	var tooBig *engine.MemoryError
	if w.Choice() == Auto && errors.As(err, &tooBig) && w.hasRoom(first.otherDevice(), tooBig) {
		w.outgrew[first] = int64(tooBig.Need)
		return w.startOn(first.otherDevice(), p, soup)
	}
	return err
}

func (w *Simulation) startOn(at location, p *patterns.Pattern, soup *patterns.Soup) (err error) {
	w.location = at
	w.Universe, err = w.newUniverse(at, p)
	if err != nil {
		return err
	}
	w.engine.noteRule(at, p.Rule)
	if soup != nil {
		if err = w.Universe.Fill(*soup); err != nil {
			w.Close()
		}
	}
	return err
}

// newUniverse starts the engine that belongs to a location.
func (w *Simulation) newUniverse(at location, p *patterns.Pattern) (Universe, error) {
	switch {
	case at == onTree:
		return newTree(p.Stream(), w.budgetIn(at))
	case w.engine.name == Ref:
		return newReference(p, w.budgetIn(at))
	}
	return newTiled(engine.New(w.engine.device(at), p, w.options))
}

// Load replaces everything with a copy of the pattern. Unlike Restart, it prefers the world's present location.
func (w *Simulation) Load(p *patterns.Pattern) error {
	if p.Tree == nil {
		if err := w.LoadSoup(p, nil); !errors.Is(err, errCannotReload) {
			return err
		}
	}
	return w.Restart(p, nil)
}

// Restart is Load with a soup over it, unless that is nil, in whichever location suits.
// If it fails, the world stays as it was.
func (w *Simulation) Restart(p *patterns.Pattern, soup *patterns.Soup) error {
	if w.mayReuseStorage(p, soup) {
		err := w.LoadSoup(p, soup)
		if err == nil {
			w.firstGeneration = p.Generation
			w.treeChoice = treeChoice{}
		}
		mayFitElsewhere := w.Choice() == Auto && errors.As(err, new(*engine.MemoryError))
		if !mayFitElsewhere {
			return err
		}
	}
	fresh, err := w.another(p, soup)
	if err == nil {
		w.Close()
		fresh.moves = w.moves + 1
		*w = *fresh
	}
	return err
}

// mayReuseStorage reports whether a new start can go into the world's tiles, and would not be better elsewhere.
func (w *Simulation) mayReuseStorage(p *patterns.Pattern, soup *patterns.Soup) bool {
	if w.location == onTree || p.Tree != nil || w.Err() != nil {
		return false
	}
	return w.location == onGPU || w.firstDevice(p, soup) == onCPU
}

// Fill replaces the cells of the soup's area with the soup.
func (w *Simulation) Fill(soup patterns.Soup) error {
	err := w.Universe.Fill(soup)
	if w.moveForRoom(err) {
		return w.Universe.Fill(soup)
	}
	return err
}

// Preparing is the time spent so far on opening the GPU, compiling and calibrating. A caller that times
// its steps subtracts it.
func (w *Simulation) Preparing() time.Duration { return w.engine.preparing }

// Moves counts the times that the Universe has been replaced, even by one in the same location.
func (w *Simulation) Moves() int { return w.moves }

// EngineName is the engine that has the world now, and never Auto.
func (w *Simulation) EngineName() string {
	if w.engine.name == Ref {
		return Ref
	}
	return [locations]string{onCPU: CPU, onGPU: GPU, onTree: Hash}[w.location]
}

// Device describes the hardware that has the world now.
func (w *Simulation) Device() string { return w.engine.describe(w.location) }

// Budget is the most storage that the world may have where it is now.
func (w *Simulation) Budget() int64 { return w.budgetIn(w.location) }

func (w *Simulation) wholeBudgetIn(at location) int64 {
	if w.options.MaxMemory > 0 {
		return w.options.MaxMemory
	}
	return w.engine.device(at).DefaultMemory()
}

// budgetIn is what other worlds leave of the whole.
func (w *Simulation) budgetIn(at location) int64 {
	budget := w.wholeBudgetIn(at)
	if taken := w.options.TakenElsewhere; taken != nil {
		return max(budget-*taken, 1) // 0 would stand for the default
	}
	return budget
}

// UpdateBudget must follow a change of engine.Options.TakenElsewhere.
func (w *Simulation) UpdateBudget() { w.SetBudget(w.Budget()) }

func (w *Simulation) method() tile.Method { return tile.MethodOf(w.Rule(), w.Colored()) }

// Announcement says which engine runs, and why.
func (w *Simulation) Announcement() string {
	text := fmt.Sprintf("using the %s engine (%s)", w.EngineName(), w.Device())
	switch {
	case w.Choice() != Auto || w.location == onGPU:
		return text
	case w.location == onTree:
		return text + ": the pattern is regular"
	case w.engine.whyAvoidGPU() != nil:
		return text + ": " + w.engine.whyAvoidGPU().Error()
	case w.outgrew[onGPU] > 0:
		return text + ": the GPU has too little memory"
	}
	return text + " until there is enough work for a GPU"
}
