package setup

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/lifegl/lifegl/rule"
)

// The menu's switches edit a rule by taking it apart into conditions, and writing its text again.

// Neighbourhood is the cells that a rule counts.
type Neighbourhood struct {
	Name, Help string
	// Conditions lists the conditions of each count of neighbours.
	Conditions func() [][]Condition
	suffix     string // in a rule's text
}

// Moore is the only neighbourhood whose counts have letters.
var Moore = &Neighbourhood{Name: "Moore", Help: "The eight cells around", Conditions: sync.OnceValue(lettered)}

// Neighbourhoods lists those that the menu offers.
var Neighbourhoods = []*Neighbourhood{
	Moore,
	{Name: "Hex", Help: "Six neighbours, on a hexagonal grid", Conditions: counted("H"), suffix: "H"},
	{Name: "von Neumann", Help: "The four cells that share a side", Conditions: counted("V"), suffix: "V"},
}

// Condition is a count of live neighbours, or one arrangement of them such as 2a.
type Condition struct {
	Name  string
	Cells uint16 // an example, as rule.Rule.Lives takes it
}

// parseOwn parses text that this package has put together, and that therefore has no mistake.
func parseOwn(text string) rule.Rule {
	r, _ := rule.Parse(text)
	return r
}

// counted gives each count of a neighbourhood one condition.
func counted(suffix string) func() [][]Condition {
	var all [][]Condition
	neighbours := parseOwn("B/S" + suffix).Neighbours()
	for dead := neighbours; len(all) <= bits.OnesCount16(neighbours); dead &= dead - 1 {
		all = append(all, []Condition{{Name: fmt.Sprint(len(all)), Cells: neighbours &^ dead}})
	}
	return func() [][]Condition { return all }
}

// lettered asks the parser which of Hensel's letters each count has, and what they look like.
func lettered() [][]Condition {
	all := counted("")()
	for count := 1; count < 8; count++ {
		all[count] = nil
		for _, letter := range "aceijknqrtwyz" {
			c := Condition{Name: fmt.Sprintf("%d%c", count, letter)}
			if r, err := rule.Parse("B" + c.Name + "/S"); err == nil {
				for !r.Lives(c.Cells, 0) {
					c.Cells++
				}
				all[count] = append(all[count], c)
			}
		}
	}
	return all
}

// Half is a rule's conditions for birth, or those for survival.
type Half int

// The halves.
const (
	Birth Half = iota
	Survival
)

// Draft is a rule taken apart, so that one part can be changed and the rest kept.
type Draft struct {
	Neighbourhood *Neighbourhood
	states        int
	holds         [2]map[string]bool // by Half, and by a condition's name
	world         rule.World
}

// HasBirthAndSurvival reports whether a rule is of a family that the menu's switches can edit.
func HasBirthAndSurvival(r rule.Rule) bool {
	return r.Family() == rule.LifeLike || r.Family() == rule.Generations || r.Family() == rule.History
}

func isWolfram(r rule.Rule) bool { return HasBirthAndSurvival(r) && strings.HasPrefix(r.Body(), "W") }

func isIsotropic(r rule.Rule) bool {
	body := r.WithoutHistory().Body()
	return strings.ToUpper(body) != body
}

// WhyNoDraft says why the menu has no switches for a rule's conditions, or is empty if it has.
func WhyNoDraft(r rule.Rule) string {
	switch {
	case r.Family() == rule.Table:
		return "A rule table lists its transitions, so it has no counts to switch."
	case !HasBirthAndSurvival(r):
		return "This rule's numbers are changed in the Rule field."
	case IsMAP(r):
		return "A MAP rule is a table of every arrangement of neighbours, so it has no counts to switch."
	case isWolfram(r):
		return "A Wolfram rule goes by its number, so it has no counts to switch."
	case isIsotropic(r) && NeighbourhoodOf(r) != Moore:
		return "Hexagonal letters are changed in the Rule field."
	}
	return ""
}

// IsMAP reports whether a rule is written as a table of all arrangements, of which no draft can be made.
func IsMAP(r rule.Rule) bool { return HasBirthAndSurvival(r) && strings.HasPrefix(r.Body(), "MAP") }

// NeighbourhoodOf returns the neighbourhood of a rule that looks at some of nine cells.
func NeighbourhoodOf(r rule.Rule) *Neighbourhood {
	return Neighbourhoods[slices.IndexFunc(Neighbourhoods, func(n *Neighbourhood) bool {
		return len(n.Conditions()) == bits.OnesCount16(r.Neighbours())+1
	})]
}

// withoutEmulation puts a rule in a finite world, where B0 is not emulated, so that Lives answers as
// the rule is written.
func withoutEmulation(r rule.Rule) rule.Rule {
	r.World = rule.World{Shape: rule.Torus, Width: 1, Height: 1}
	return r
}

func newDraft(n *Neighbourhood, states int, world rule.World) *Draft {
	return &Draft{Neighbourhood: n, states: states, holds: [2]map[string]bool{{}, {}}, world: world}
}

// selfBit stands for the cell itself, among those that rule.Rule.Lives takes.
const selfBit = 1 << 4

// DraftOf takes apart a rule for which WhyNoDraft is empty. It leaves History out.
func DraftOf(r rule.Rule) *Draft {
	r = r.WithoutHistory()
	d := newDraft(NeighbourhoodOf(r), r.States(), r.World)
	r = withoutEmulation(r)
	for _, c := range slices.Concat(d.Neighbourhood.Conditions()...) {
		d.holds[Birth][c.Name] = r.Lives(c.Cells, 0)
		d.holds[Survival][c.Name] = r.Lives(c.Cells|selfBit, 0)
	}
	return d
}

// Holds returns how many of the conditions are in one half of the rule.
func (d *Draft) Holds(half Half, conditions ...Condition) (held int) {
	for _, c := range conditions {
		if d.holds[half][c.Name] {
			held++
		}
	}
	return held
}

// Switch takes the conditions out if all are in, and else puts them in. It returns the new rule.
func (d *Draft) Switch(half Half, conditions ...Condition) rule.Rule {
	d.set(half, conditions, d.Holds(half, conditions...) < len(conditions))
	return d.rule()
}

func (d *Draft) set(half Half, conditions []Condition, on bool) {
	for _, c := range conditions {
		d.holds[half][c.Name] = on
	}
}

// in returns the nearest draft in another neighbourhood. That has each count of which this draft has
// at least half the conditions.
func (d *Draft) in(n *Neighbourhood) *Draft {
	next := newDraft(n, d.states, d.world)
	from, to := d.Neighbourhood.Conditions(), n.Conditions()
	for _, half := range []Half{Birth, Survival} {
		for count := range min(len(from), len(to)) {
			next.set(half, to[count], 2*d.Holds(half, from[count]...) >= len(from[count]))
		}
	}
	return next
}

// rule puts the parts together again.
func (d *Draft) rule() rule.Rule {
	text := "B" + d.conditionsText(Birth) + "/S" + d.conditionsText(Survival)
	if d.states > 2 {
		text += fmt.Sprint("/C", d.states)
	}
	r := parseOwn(text + d.Neighbourhood.suffix)
	r.World = d.world
	return r
}

func (d *Draft) conditionsText(half Half) (text string) {
	for _, c := range slices.Concat(d.Neighbourhood.Conditions()...) {
		if d.holds[half][c.Name] {
			text += c.Name
		}
	}
	return text
}
