package setup

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/dialog"
)

// mostStates is the most that a Generations rule has.
const mostStates = 256

var (
	errMAPNeighbourhood = errors.New("a MAP rule's table is made for one neighbourhood: " +
		"type another rule, or choose a preset")
	errOwnNeighbourhood = errors.New("this rule's neighbourhood cannot be switched: " +
		"type another rule, or choose a preset")
	errMAPOrder = errors.New("a hexagonal MAP table is read in another order under Generations, " +
		"so this would be a different rule: type it if you want it")
)

// HasChoiceOfNeighbours reports whether the menu shows the neighbourhoods for a rule.
func HasChoiceOfNeighbours(r rule.Rule) bool {
	return r.Family() == rule.ThreeState || IsMAP(r) || WhyNoDraft(r) == ""
}

// ChangeNeighbourhood asks first if the rule would lose conditions.
func (s *Setup) ChangeNeighbourhood(n *Neighbourhood) {
	r := s.Doc.Rule()
	if !HasChoiceOfNeighbours(r) {
		s.Doc.Notices.Report(errOwnNeighbourhood)
		return
	}
	if n == NeighbourhoodOf(r) {
		return
	}
	if r.Family() == rule.ThreeState {
		chances := strings.TrimSuffix(r.Body(), "/"+NeighbourhoodOf(r).suffix)
		s.ChangeRule(parseOwn(chances + "/" + cmp.Or(n.suffix, "M") + r.World.String()))
		return
	}
	if IsMAP(r) {
		s.Doc.Notices.Report(errMAPNeighbourhood)
		return
	}
	was := DraftOf(r)
	next := was.in(n)
	if next.in(was.Neighbourhood).rule() == was.rule() {
		s.ChangeConditions(next.rule())
		return
	}
	detail := fmt.Sprintf("This neighbourhood has no letters, and counts only to %d, so %s would become %s.",
		len(n.Conditions())-1, r.Body(), next.rule().Body())
	s.Doc.Dialogs.Ask("Drop part of the rule?", detail,
		dialog.Answer{Label: "Change", Act: func() { s.ChangeConditions(next.rule()) }})
}

// ParseStates reads a number of states.
func ParseStates(text string) (int, error) {
	states, err := figures.ParseInt(text)
	if err != nil || states < 2 || states > mostStates {
		return 0, fmt.Errorf("%q is not a number of states from 2 to %d", text, mostStates)
	}
	return int(states), nil
}

// ChangeStates keeps the rule's conditions.
func (s *Setup) ChangeStates(states int) {
	if r, err := withStates(s.Doc.Rule(), states); s.Doc.Notices.Report(err) {
		s.ChangeRule(r)
	}
}

func withStates(r rule.Rule, states int) (rule.Rule, error) {
	if !IsMAP(r) {
		d := DraftOf(r)
		d.states = states
		return d.rule(), nil
	}
	text := r.Body()
	if r.HasDyingStates() {
		text = strings.TrimSuffix(text, fmt.Sprint("/", r.States()))
	}
	if states > 2 {
		text += fmt.Sprint("/", states)
	}
	next, err := r.Override(text, true)
	for cells := range uint16(1 << 9) {
		if err == nil && withoutEmulation(next).Lives(cells, 0) != withoutEmulation(r).Lives(cells, 0) {
			return next, errMAPOrder
		}
	}
	return next, err
}
