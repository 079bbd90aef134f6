package patterns

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/rule"
)

// losses says what the format could not hold.
func (w writer) losses(p *source) (warnings []string) {
	note := func(lost bool, what string) {
		if lost {
			warnings = append(warnings, fmt.Sprintf("%s cannot hold %s; save as .rle to keep everything", w.name, what))
		}
	}
	if w.export {
		return nil
	}
	if !w.whole {
		note(p.Rule != rule.Life(), "the rule "+p.Rule.String())
		note(p.Colored, "colours")
		note(p.Rule.Random(), "three states, so blue and red cells are both written as alive")
		note(!p.Rule.Random() && p.Rule.States() > 2, fmt.Sprintf("%d states, so dying cells are written as alive", p.Rule.States()))
		note(p.Generation != 0, "the generation")
		note(!w.keepsPosition && (p.bounds.X != 0 || p.bounds.Y != 0), "the position")
	}
	if w.dropsNotes {
		lost := []string{"the name", "the author", "comments"}
		has := map[string]bool{lost[0]: p.Name != "", lost[1]: p.Author != "", lost[2]: len(p.Comments) > 0}
		lost = slices.DeleteFunc(lost, func(what string) bool { return !has[what] })
		note(len(lost) > 0, strings.Join(lost, " or "))
	} else if max(len(p.Name), len(p.Author)) > longestName {
		warnings = append(warnings, fmt.Sprintf("a name or an author is cut off after %d bytes", longestName))
	}
	return warnings
}

// What Golly can read.
const gollyCoordinate, gollyRow = 1_000_000_000, 20_000

func gollyNeedsNearCells(bounds Rect) string {
	if bounds.Empty() || bounds.Intersect(Centered(2*gollyCoordinate+1, 2*gollyCoordinate+1)) == bounds {
		return ""
	}
	return "cells beyond ±10^9"
}

func gollyNeedsShortRows(bounds Rect) string {
	if bounds.Width <= gollyRow {
		return ""
	}
	return "rows of more than 20,000 cells"
}
