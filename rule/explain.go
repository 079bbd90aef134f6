package rule

import (
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/internal/base/figures"
)

// Explanation is one cell's fate, for people.
type Explanation struct {
	Cell string // such as "dead, with 3 live neighbours"
	Fate string // whole sentences
	// Survives is true of a live cell that stays alive. Parents are the indices of the cells
	// that a newborn comes from, and empty unless one is born.
	Survives bool
	Parents  []int
}

// Explain says what becomes of the middle one of nine cells, whose states are in
// reading order, in the step from the given generation.
func (r Rule) Explain(cells [9]uint8, generation int64) Explanation {
	switch state := cells[middleCell]; {
	case r.State(state).Dying:
		return r.explainDying(state)
	case r.Family() == Table:
		return r.explainTable(cells)
	case r.Family() == LargerThanLife:
		return r.explainRanged(state)
	case r.definition != nil:
		return Explanation{Cell: r.StateName(state), Fate: "The rule's definition decides."}
	case r.history:
		return r.explainHistory(cells)
	case r.Random():
		return r.explainOdds(cells)
	}
	var live uint16
	var parents []int
	for i, state := range cells {
		if state == 1 && r.Neighbours()>>i&1 != 0 {
			live |= 1 << i
			parents = append(parents, i)
		}
	}
	neighbours := figures.Count(int64(len(parents)), "live neighbour")
	e := Explanation{Cell: r.StateName(cells[middleCell]) + ", with " + neighbours}
	own := uint16(cells[middleCell]) * middle
	switch alive, lives := own != 0, r.Lives(live|own, generation); {
	case alive && lives:
		e.Fate, e.Survives = "It survives", true
	case alive && r.HasDyingStates():
		e.Fate = "It starts dying"
	case alive:
		e.Fate = "It dies"
	case lives:
		e.Fate, e.Parents = "It is born", parents
	default:
		e.Fate = "It stays dead"
	}
	e.Fate += ": " + r.reason(live, own, generation) + "."
	if r.emulatesB0() {
		e.Fate += " B0 is emulated, so live cells are those that differ from the background" + r.background(generation)
	}
	return e
}

// background ends the sentence on an emulated B0 rule.
func (r Rule) background(generation int64) string {
	switch {
	case r.literally(everyCell):
		return ", which is always alive."
	case generation&1 == 0:
		return ", which is dead in an even generation such as this, and alive in the next."
	}
	return ", which is alive in an odd generation such as this, and dead in the next."
}

// reason quotes the half of the rule that decides, as it acts in this generation.
func (r Rule) reason(live, own uint16, generation int64) string {
	if r.form == byMap || r.form == byWolfram {
		return "the rule's table says so for these neighbours"
	}
	lives := func(cells uint16) bool { return r.Lives(cells, generation) }
	half, verb := "B", " is not in "
	if own != 0 {
		half = "S"
	}
	if lives(live | own) {
		verb = " is in "
	}
	return r.condition(live) + verb + half + r.conditions(own, lives)
}

func (r Rule) explainDying(state uint8) Explanation {
	fate := "It is dead next"
	if next := r.State(state).AgesTo; next != 0 {
		fate = fmt.Sprintf("It goes on to state %d", next)
	}
	return Explanation{Cell: fmt.Sprintf("dying, in state %d", state), Fate: fate + ", whatever its neighbours are."}
}

func (r Rule) explainOdds(cells [9]uint8) Explanation {
	var neighbours [3]int
	for i, state := range cells {
		if r.Neighbours()>>i&1 != 0 {
			neighbours[min(state, red)]++
		}
	}
	state := min(cells[middleCell], red)
	odds := r.OddsOf(cells)
	var outcomes []string
	for next, share := range odds {
		verb := "turns"
		if next == int(state) {
			verb = "stays"
		}
		if share > 0 {
			outcomes = append(outcomes, percent(share)+" "+verb+" "+r.StateName(uint8(next)))
		}
	}
	const format = "%s, with %d blue and %d red neighbours"
	e := Explanation{
		Cell: fmt.Sprintf(format, r.StateName(state), neighbours[blue], neighbours[red]),
		Fate: "Next generation: " + strings.Join(outcomes, ", ") + ".",
	}
	if calm := r.Odds(state, neighbours); percent(calm[red]) != percent(odds[red]) {
		e.Fate += " Without the wind, " + percent(calm[red]) + " would turn red."
	}
	return e
}

func percent(share uint32) string { return figures.Percent(float64(share) / certain) }
