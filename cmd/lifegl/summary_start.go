package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// redStart is what a three-state rule's text does not say about a run.
type redStart struct {
	Density    *float64 `json:"density,omitempty"`
	RedShare   *float64 `json:"red_share,omitempty"`
	Ignite     []string `json:"ignite,omitempty"`
	StateNames []string `json:"state_names,omitempty"`
	flags      string   // that lay the same start under the printed rule
}

func redStartOf(s start) (r redStart) {
	if s.File == nil || s.Rule.Family() != rule.ThreeState {
		return r
	}
	r.Ignite = s.ignited.Places()
	if soup := cmp.Or(s.soup, s.Field); soup != nil {
		r.Density, r.RedShare, r.Ignite = &soup.Density, &soup.RedShare, soup.Ignite.Places()
		r.flags = fmt.Sprintf("--soup %dx%d %s --seed %d", soup.Area.Width, soup.Area.Height, soupFlags(*soup), s.Seed)
	}
	if names := s.preset.StateNames; names[0] != "" {
		r.StateNames = names[:]
	}
	return r
}

// soupFlags gives a three-state soup its cells.
func soupFlags(soup patterns.Soup) string {
	flags := fmt.Sprintf("--density %v --red-share %v", soup.Density, soup.RedShare)
	for _, place := range soup.Ignite.Places() {
		flags += " --ignite " + place
	}
	return flags
}

// statesText says what a preset's states stand for.
func statesText(r rule.Rule, names []string) string {
	var parts []string
	for state, name := range names {
		if own := r.StateName(uint8(state)); own != name {
			parts = append(parts, own+" is "+name)
		}
	}
	return strings.Join(parts, ", ")
}

// stateNames has a name for each state from 0.
func stateNames(r rule.Rule) (names []string) {
	for state := range r.States() {
		names = append(names, r.StateName(uint8(state)))
	}
	return names
}
