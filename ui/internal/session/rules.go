package session

import (
	"errors"
	"fmt"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// SameStates reports whether cells mean the same under two rules.
func SameStates(a, b rule.Rule) bool { return a.Family() == b.Family() && a.States() == b.States() }

// ConvertState returns what becomes of a cell that passes from one rule to another. If the new rule
// lacks its state, a living cell gets state 1, and any other is emptied. History's marks mean nothing
// under another family, except to a table, which may be written for them.
func ConvertState(state uint8, from, to rule.Rule) uint8 {
	if int(state) < to.States() && !crossesHistory(from, to) {
		return state
	}
	if was := from.State(state); was.Alive && !was.Dying {
		return 1
	}
	return 0
}

// crossesHistory reports whether just one of two rules has History, and the other is no table.
func crossesHistory(a, b rule.Rule) bool {
	hasTable := a.Family() == rule.Table || b.Family() == rule.Table
	return (a.Family() == rule.History) != (b.Family() == rule.History) && !hasTable
}

// ColoredUnder reports whether the world would have colours under a rule. Not every rule has them.
func (s *Session) ColoredUnder(r rule.Rule) bool { return s.World.Colored() && r.Validate(true) == nil }

// SetRule changes the rule or the world, and keeps the seed.
func (s *Session) SetRule(r rule.Rule) error { return s.SetRuleAndSeed(r, s.World.Seed()) }

// SetRuleAndSeed cuts off the cells outside the new world, and converts those in a state that the rule lacks.
func (s *Session) SetRuleAndSeed(r rule.Rule, seed uint64) error {
	old, oldSeed := s.World.Rule(), s.World.Seed()
	colored := s.ColoredUnder(r)
	if err := r.Validate(colored); err != nil || (r == old && seed == oldSeed) {
		return err
	}
	if r.World == old.World && SameStates(r, old) && colored == s.World.Colored() {
		return s.commit(edit{
			apply:  func(w *sim.Simulation) error { return w.SetRule(r, seed) },
			revert: func(w *sim.Simulation) error { return w.SetRule(old, oldSeed) },
		})
	}
	if r.World == old.World && crossesHistory(old, r) {
		return s.restate(r, seed, func(state uint8) uint8 { return ConvertState(state, old, r) })
	}
	return s.rewrite(func(p *patterns.Pattern) {
		if r.States() < old.States() || crossesHistory(old, r) || p.Cells.Bounds().CheckFit(r.World) != nil {
			convertCells(p.Cells, old, r)
		}
		p.Rule, p.Seed, p.Colored = r, seed, colored
	})
}

func convertCells(cells *patterns.Grid, from, to rule.Rule) {
	extent := patterns.Extent(to.World)
	for at, cell := range cells.All() {
		state := ConvertState(cell.State, from, to)
		if !extent.Contains(at.X, at.Y) {
			cells.Set(at.X, at.Y, patterns.Cell{})
		} else if state != cell.State {
			cells.Set(at.X, at.Y, patterns.Cell{State: state})
		}
	}
}

// rewrite makes an edit that reads the whole world back, alters it and loads it again.
func (s *Session) rewrite(alter func(*patterns.Pattern)) error {
	return s.commit(edit{apply: func(w *sim.Simulation) error {
		p, err := w.Pattern()
		if err != nil {
			return err
		}
		alter(p)
		return w.Load(p)
	}})
}

// colorFactor is how many times more storage a world takes in colour.
const colorFactor = 17

// SetColored switches colour inheritance. Switching it on gives every cell one colour.
func (s *Session) SetColored(on bool, color patterns.Color) error {
	return s.recolor(on, func(p *patterns.Pattern) { p.Paint(color) })
}

// Colorize switches colour inheritance on, with colours that depend on the cells' places within their bounds.
func (s *Session) Colorize(colorAt func(at patterns.Point, bounds patterns.Rect) patterns.Color) error {
	return s.recolor(true, func(p *patterns.Pattern) {
		bounds := p.Cells.Bounds()
		for at, cell := range p.Cells.All() {
			p.Cells.Set(at.X, at.Y, patterns.Cell{State: cell.State, Color: colorAt(at, bounds)})
		}
	})
}

func (s *Session) recolor(on bool, paint func(*patterns.Pattern)) error {
	if err := s.World.Rule().Validate(on); err != nil {
		return err
	}
	// The engine would refuse too, but only after the host had painted every cell.
	if need := s.World.Usage().Bytes * colorFactor; on && need > s.World.Budget() {
		return remedy.MoreMemory.For(fmt.Errorf("in colour this world needs %s of memory, and the budget is %s",
			memory.Format(float64(need)), memory.Format(float64(s.World.Budget()))))
	}
	return s.rewrite(func(p *patterns.Pattern) {
		p.Colored = on
		if on {
			paint(p)
		}
	})
}

// Restart begins again at generation 0, from a soup or, if that is nil, from nothing.
func (s *Session) Restart(r rule.Rule, soup *patterns.Soup) error {
	p := &patterns.Pattern{Rule: r, Seed: s.World.Seed(), Colored: s.ColoredUnder(r), Cells: new(patterns.Grid)}
	return s.RestartFrom(p, soup)
}

// RestartFrom begins again from a pattern of generation 0, which must not change afterwards.
func (s *Session) RestartFrom(p *patterns.Pattern, soup *patterns.Soup) error {
	return s.commit(edit{apply: loading(p, soup), fresh: true})
}

// LastRule returns the latest of the rules so far, with its world, that passes a test.
func (s *Session) LastRule(passes func(rule.Rule) bool) (_ rule.Rule, found bool) {
	for edits := s.now.edits; edits >= 0; edits-- {
		if r := s.editBefore(moment{edits: edits}).rule; passes(r) {
			return r, true
		}
	}
	return rule.Rule{}, false
}

var errOddGeneration = errors.New("under this rule the background flashes, so only an even generation can be " +
	"a start: step once more")

// StartFromHere makes the present cells generation 0. The pattern keeps its name and its notes.
func (s *Session) StartFromHere() error {
	r := s.World.Rule()
	if s.World.Generation()%2 != 0 && r.Family() == rule.LifeLike && logic.Of(r).Alternates {
		return errOddGeneration
	}
	p, err := s.World.Copy()
	if err != nil {
		return err
	}
	p.Generation = 0
	return s.commit(edit{apply: loading(p, nil), fresh: true, label: s.Label()})
}
