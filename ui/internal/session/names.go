package session

import (
	"cmp"

	"github.com/lifegl/lifegl/rule"
)

// StateNames is what a preset calls its three states, or empty.
type StateNames = [3]string

// StateNames returns those of the preset that the rule is, or was tuned from.
func (s *Session) StateNames() StateNames {
	if last := s.lastEdit(); last != nil {
		return last.names
	}
	return s.openedNames
}

// RedShare is that of a random field: the preset's own if the rule has its names, and else a half.
func (s *Session) RedShare() float64 {
	for _, preset := range rule.Presets() {
		if preset.Rule.Random() && preset.StateNames == s.StateNames() {
			return preset.RedShare
		}
	}
	return 0.5
}

// StateName is what the window calls a state.
func (s *Session) StateName(state uint8) string {
	return cmp.Or(s.StateNames()[min(state, 2)], s.World.Rule().StateName(state))
}

// namesFor names the states of a rule that follows another. A file holds only the chances, so
// a preset is told by those. Changing one chance at a time keeps the names, however far it goes.
func namesFor(r, before rule.Rule, had StateNames) StateNames {
	if !r.Random() {
		return StateNames{}
	}
	for _, preset := range rule.Presets() {
		if same, different := compareChances(r, preset.Rule); same > different {
			return preset.StateNames
		}
	}
	if _, different := compareChances(r, before); different <= 1 {
		return had
	}
	return StateNames{}
}

// compareChances passes over those that are 0 in both rules.
func compareChances(a, b rule.Rule) (same, different int) {
	for from := range 3 {
		for to := range 3 {
			for _, pair := range [][2]float64{{a.Own[from][to], b.Own[from][to]}, {a.Contact[from][to], b.Contact[from][to]}} {
				if pair[0] != pair[1] {
					different++
				} else if pair[0] != 0 {
					same++
				}
			}
		}
	}
	return same, different
}
