// Package rule parses, prints and validates rules and the worlds they run in.
//
// Every rule answers the same questions, whatever its Family:
//
//   - States and State: how many states it has, their names and colours, and which count as alive.
//   - NeighbourOffsets and Range: which cells a cell looks at.
//   - Next, or OddsOf if it is Random: what becomes of a cell.
//
// Lives and Neighbours give the same answers as bits, for the families that look at nine cells.
package rule

import (
	"fmt"
	"strconv"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// Rule is a rule with its world. Rules are comparable with ==. A literal can
// give a B/S rule or the random three-state rule on eight neighbours; the others come from Parse.
type Rule struct {
	// Birth and Survival have bit n set when a cell with n live neighbours is
	// born or survives. Rules that counts do not describe leave them zero, and
	// Lives answers for every family.
	Birth, Survival uint16

	// ThreeState selects the random rule on 0 (empty), 1 (blue) and 2 (red).
	ThreeState bool
	// Own[a][b] is pab: the chance that a cell in state a turns b by itself.
	Own [3][3]float64
	// Contact[a][b] is nab: the chance that one neighbour in state b turns it b.
	Contact [3][3]float64
	// WindX and WindY, each from -4 to 4, blow to the right and downwards. A red neighbour's chance to
	// turn a cell red is multiplied by 1 plus the wind's component from the neighbour towards the cell.
	WindX, WindY float64

	World World

	neighbourhood neighbourhood
	form          form
	table         lifeTable
	generations   uint16 // the states of a Generations rule, and else 0
	history       bool

	definition *automaton.Definition // unless it is nil, it takes the place of all but World and neighbourhood
}

// Life returns Conway's rule, B3/S23, on the unbounded plane.
func Life() Rule {
	return Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3}
}

// FillsEmptySpace reports whether cells can appear far from any other cell.
func (r Rule) FillsEmptySpace() bool {
	switch {
	case r.Family() == LargerThanLife:
		return r.Next(0, nil, 0) != 0
	case r.definition != nil:
		return r.Next(0, make([]uint8, len(r.NeighbourOffsets())), 0) != 0
	case r.ThreeState:
		return r.Own[0][1] > 0 || r.Own[0][2] > 0
	}
	return r.hasB0() && !r.emulatesB0()
}

// Validate reports why the rule cannot run, with or without colour inheritance.
func (r Rule) Validate(color bool) error {
	if err := r.World.flaw(); err != nil {
		return fmt.Errorf("invalid world %dx%d: %w", r.World.Width, r.World.Height, err)
	}
	if most := r.neighbourhood.size(); (r.Birth|r.Survival)>>most > 1 {
		return fmt.Errorf("rule %s has a neighbour count above %d", r, most)
	}
	if err := r.checkWorldOfRanged(); err != nil {
		return familyError(fmt.Sprintf("rule %s uses %v, which is not supported", r, err))
	}
	for s := range r.settings {
		if !s.allows(*s.value) {
			return fmt.Errorf("%s=%v is not %s", s.name, *s.value, s.meaning)
		}
	}
	if color {
		if err := r.validateForColor(); err != nil {
			return err
		}
	}
	if r.FillsEmptySpace() && !r.World.Finite() {
		const format = "rule %s fills empty space (%s), so it needs a finite world: add a suffix such as :T512,512"
		return fmt.Errorf(format, r, r.whyItFills())
	}
	return nil
}

func (r Rule) validateForColor() error {
	switch {
	case r.ThreeState:
		return fmt.Errorf("colour inheritance needs a two-state rule, and %s has three states", r)
	case r.Family() == Generations:
		return fmt.Errorf("colour inheritance needs a two-state rule, and %s has %d states", r, r.States())
	case r.hasB0():
		return fmt.Errorf("colour inheritance cannot run %s: under B0 a newborn may have no parents", r)
	}
	return r.Require("colour inheritance", LifeLike)
}

func (r Rule) whyItFills() string {
	switch r.Family() {
	case Generations:
		return "B0 with dying states"
	case ThreeState:
		return "p01 or p02 above 0"
	}
	return "a cell is born with no neighbours"
}

// String returns the canonical text, which is Golly's, and which Parse reads back to an equal Rule.
func (r Rule) String() string { return r.Body() + r.World.String() }

// Identity is String, and for a table from a file also a digest of its transitions. So it changes with them.
func (r Rule) Identity() string {
	if r.TableText() == "" {
		return r.String()
	}
	return r.String() + "#" + r.definition.Digest
}

// Body is the rule's text without its world.
func (r Rule) Body() string {
	switch {
	case r.definition != nil:
		return r.definition.Text
	case r.ThreeState:
		return r.chancesText()
	case r.history:
		return r.historyText()
	case r.form == byWolfram:
		return r.wolframText()
	}
	states := ""
	if r.generations != 0 {
		states = "/" + strconv.Itoa(int(r.generations))
	}
	if r.form == byMap {
		return r.mapText() + states
	}
	birth, survival := r.conditions(0, r.literally), r.conditions(middle, r.literally)
	if states != "" {
		return survival + "/" + birth + states + r.neighbourhood.suffix()
	}
	return "B" + birth + "/S" + survival + r.neighbourhood.suffix()
}
