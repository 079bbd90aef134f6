package plot

import (
	"cmp"
	"slices"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/rule"
)

// mostCurves is how many of a table's states a chart shows.
const mostCurves = 5

func populationOf(count sim.Count) figures.Tally { return count.Population }

// shownParts is as many of Parts as a chart with that ink can show, and at least one.
func (s *Series) shownParts(plain, ink paint.Color) []Curve {
	switch s.Rule.Family() {
	case rule.History:
		unmarked := Series{Rule: s.Rule.WithoutHistory(), Colors: s.Colors}
		live := unmarked.Parts(plain)
		live[0].Count = populationOf
		return live
	case rule.Table:
		parts := s.commonest(s.Parts(plain))
		for i := range parts {
			parts[i].Color = legible(parts[i].Color, ink)
		}
		return parts
	}
	return s.Parts(plain)
}

// commonest keeps the curves that reach highest, in their order.
func (s *Series) commonest(parts []Curve) []Curve {
	if len(parts) <= mostCurves {
		return parts
	}
	peaks, order := make([]float64, len(parts)), make([]int, len(parts))
	for i := range parts {
		_, peaks[i] = s.Range(parts[i : i+1])
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(peaks[b], peaks[a]) })
	var kept []Curve
	for _, i := range slices.Sorted(slices.Values(order[:mostCurves])) {
		kept = append(kept, parts[i])
	}
	return kept
}

// legible moves a colour a third of the way to the ink if it would be lost on the paper, as white is in print.
func legible(color, ink paint.Color) paint.Color {
	const mostDistance = 170
	if distance := brightness(color) - brightness(ink); max(distance, -distance) <= mostDistance {
		return color
	}
	var mixed paint.Color
	for _, shift := range []int{16, 8, 0} {
		mixed |= (2*(color>>shift&0xff) + ink>>shift&0xff) / 3 << shift
	}
	return paint.RGB(uint32(mixed))
}

// brightness goes from 0 to 255.
func brightness(c paint.Color) int { return int(3*(c>>16&0xff)+6*(c>>8&0xff)+c&0xff) / 10 }
