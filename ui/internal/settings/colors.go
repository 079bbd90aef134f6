package settings

import (
	"maps"

	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// ownerOf names what a rule's chosen colours belong to. A table's states mean nothing under any other table.
func ownerOf(r rule.Rule) string {
	if r.Family() == rule.Table {
		return string(rule.Table) + " " + r.Body()
	}
	return string(r.Family())
}

// Colors returns those of a rule's states from 1.
func (s *Settings) Colors(r rule.Rule) view.Colors {
	colors := view.Colors{Cell: s.cellColor(r)}
	for state, color := range s.StateColors[ownerOf(r)] {
		colors.Set(state, patterns.Color(color))
	}
	return colors
}

// cellColor suits the rule's own background, if it has one.
func (s *Settings) cellColor(r rule.Rule) patterns.Color {
	background := s.ColorOf(r, 0)
	if background != patterns.Color(s.Background) {
		return view.CellColorOn(background)
	}
	return patterns.Color(s.Cell)
}

// ColorOf returns the colour of any state.
func (s *Settings) ColorOf(r rule.Rule, state uint8) patterns.Color {
	color, chosen := s.StateColors[ownerOf(r)][state]
	if chosen {
		return patterns.Color(color)
	}
	if state == 0 {
		return view.BackgroundOf(r, patterns.Color(s.Background))
	}
	own := r.State(state)
	if own.HasColor {
		return patterns.Color(own.Color)
	}
	return s.cellColor(r)
}

// SetColor sets the colour of a state. Unless the rule brings its own colours, that is the background for state 0,
// and the cells' colour for a state to which the rule gives none.
func (s *Settings) SetColor(r rule.Rule, state uint8, color patterns.Color) {
	switch {
	case view.BringsColors(r) || r.State(state).HasColor:
		// The maps are replaced and never changed, so a copy of the settings keeps its own colours.
		chosen := map[uint8]Color{}
		maps.Copy(chosen, s.StateColors[ownerOf(r)])
		chosen[state] = Color(color)
		s.setChosen(ownerOf(r), chosen)
	case state == 0:
		s.SetBackground(color)
	default:
		s.Cell = Color(color)
	}
}

// HasStateColors reports whether any of the rule's states has been given a colour.
func (s *Settings) HasStateColors(r rule.Rule) bool { return len(s.StateColors[ownerOf(r)]) > 0 }

// ResetStateColors gives the rule's states their own colours again.
func (s *Settings) ResetStateColors(r rule.Rule) { s.setChosen(ownerOf(r), nil) }

func (s *Settings) setChosen(owner string, colors map[uint8]Color) {
	all := map[string]map[uint8]Color{}
	maps.Copy(all, s.StateColors)
	all[owner] = colors
	if colors == nil {
		delete(all, owner)
	}
	s.StateColors = all
}

// SetBackground also gives cells the default colour for the new background, if they had the one for the old.
func (s *Settings) SetBackground(color patterns.Color) {
	if s.Cell == Color(view.CellColorOn(patterns.Color(s.Background))) {
		s.Cell = Color(view.CellColorOn(color))
	}
	s.Background = Color(color)
}

// Lend uses a colour for each state from 0 for a while. The function that it returns takes back those
// that the user has not changed since.
func (s *Settings) Lend(r rule.Rule, palette []patterns.Color) (takeBack func()) {
	own := *s
	for state, color := range palette[:min(len(palette), r.States())] {
		s.SetColor(r, uint8(state), color)
	}
	lent := *s
	return func() {
		if s.Cell == lent.Cell {
			s.Cell = own.Cell
		}
		if s.Background == lent.Background {
			s.Background = own.Background
		}
		owner := ownerOf(r)
		if maps.Equal(s.StateColors[owner], lent.StateColors[owner]) {
			s.setChosen(owner, own.StateColors[owner])
		}
	}
}
