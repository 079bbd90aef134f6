package patterns

import (
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/rule"
)

// losses says what the format could not hold.
func (w writer) losses(p *source) (warnings []string) {
	if w.export {
		return nil
	}
	note := func(lost bool, what string) {
		if lost {
			warnings = append(warnings, w.loss(what))
		}
	}
	if !w.whole {
		note(p.Rule != rule.Life(), "the rule "+p.Rule.String())
		note(p.Colored, "colours")
		note(p.Rule.States() > 2, lostStates(p.Rule))
		note(p.Generation != 0, "the generation")
		note(!w.keepsPosition && (p.bounds.X != 0 || p.bounds.Y != 0), "the position")
	}
	if w.dropsNotes {
		lost := notesOf(&p.Pattern)
		note(len(lost) > 0, strings.Join(lost, " or "))
	} else if max(len(p.Name), len(p.Author)) > longestName {
		warnings = append(warnings, fmt.Sprintf("a name or an author is cut off after %d bytes", longestName))
	}
	return warnings
}

func (w writer) loss(what string) string {
	return fmt.Sprintf("%s cannot hold %s; save as .rle to keep everything", w.name, what)
}

// lostStates says what a format with two states does to a rule with more.
func lostStates(r rule.Rule) string {
	switch {
	case r.HasDyingStates():
		return fmt.Sprintf("%d states, so dying cells are written as alive", r.States())
	case r.Family() == rule.ThreeState:
		return fmt.Sprintf("three states, so %s and %s cells are both written as alive", r.StateName(1), r.StateName(2))
	}
	return fmt.Sprintf("%d states, so every state but 0 is written as alive", r.States())
}

// notesOf names the kinds of note that a pattern has.
func notesOf(p *Pattern) (kinds []string) {
	if p.Name != "" {
		kinds = append(kinds, "the name")
	}
	if p.Author != "" {
		kinds = append(kinds, "the author")
	}
	if len(p.Comments) > 0 {
		kinds = append(kinds, "comments")
	}
	return kinds
}

// gollyLimit is something that Golly cannot read in a format, though lifegl can write it.
type gollyLimit struct {
	what     string
	exceeded func(bounds Rect) bool
}

var (
	gollyArea = Centered(2e9+1, 2e9+1)
	farCells  = gollyLimit{"cells beyond ±10^9", func(b Rect) bool { return !b.Empty() && b.Intersect(gollyArea) != b }}
	longRows  = gollyLimit{"rows of more than 20,000 cells", func(b Rect) bool { return b.Width > 20_000 }}
)
