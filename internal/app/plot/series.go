// Package plot keeps the population over time, and draws it and the diagrams of sweeps.
package plot

import (
	"image"
	"slices"
	"sort"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/rule"
)

// Series is samples in rising order of generation, thinned evenly as they grow.
type Series struct {
	Rule rule.Rule
	// StateNames, unless empty, are used in place of the rule's.
	StateNames [3]string
	// Colors, where they are set, are used in place of the rule's.
	Colors view.Colors
	// ShowEmpty gives the empty cells of a finite world a curve, in place of the population's.
	ShowEmpty bool
	Samples   []sim.Count
	spacing   int64 // the fewest generations between two samples; only the last may come sooner
}

// NamesEmptyCells reports whether a preset's empty cells stand for something, as SIR's do for the recovered.
func NamesEmptyCells(stateNames [3]string) bool {
	return stateNames[0] != "" && stateNames[0] != "empty"
}

const mostSamples = 1 << 16

// roomFor is how many samples like this one a series keeps. They are fewer if each counts many states.
func roomFor(sample sim.Count) int {
	const mostStatesForAll = 32
	if len(sample.States) > mostStatesForAll {
		return mostSamples / 8
	}
	return mostSamples
}

// Curve is one line of a chart: the population, or the cells in some of the states.
type Curve struct {
	Name  string
	Color paint.Color
	Count func(sim.Count) figures.Tally
}

// Parts returns a curve for each entry of a count's States. A state that has no colour is drawn in plain.
func (s *Series) Parts(plain paint.Color) []Curve {
	curves := make([]Curve, view.GroupsOf(s.Rule).Len)
	for i := range curves {
		curves[i] = Curve{
			Name:  s.stateName(i + 1),
			Color: plain,
			Count: func(count sim.Count) figures.Tally { return count.InState(i + 1) },
		}
		state := uint8(i + 1)
		if _, chosen := s.Colors.Chosen(state); chosen || s.Rule.State(state).HasColor {
			curves[i].Color = paint.RGB(s.Colors.Of(s.Rule, state))
		}
	}
	return curves
}

func (s *Series) stateName(state int) string {
	if state < len(s.StateNames) && s.StateNames[state] != "" {
		return s.StateNames[state]
	}
	return s.Rule.StateName(uint8(state))
}

// indexFrom returns the index of the first sample at or after a generation.
func (s *Series) indexFrom(generation int64) int {
	return sort.Search(len(s.Samples), func(i int) bool { return s.Samples[i].Generation >= generation })
}

// Latest returns the series of its last samples, up to so many.
func (s *Series) Latest(samples int) *Series {
	latest := *s
	latest.Samples = s.Samples[max(len(s.Samples)-samples, 0):]
	return &latest
}

// Add appends a sample, in place of any from its generation on.
func (s *Series) Add(sample sim.Count) {
	s.Samples = s.Samples[:s.indexFrom(sample.Generation)]
	if n := len(s.Samples); n >= 2 && s.Samples[n-1].Generation-s.Samples[n-2].Generation < s.spacing {
		s.Samples = s.Samples[:n-1]
	}
	if len(s.Samples) >= roomFor(sample) {
		half := len(s.Samples) / 2
		for i := range half {
			s.Samples[i] = s.Samples[2*i]
		}
		s.Samples = s.Samples[:half]
		s.spacing = (sample.Generation - s.Samples[0].Generation) / int64(half)
	}
	s.Samples = append(s.Samples, sample)
}

// Range returns the least and the greatest count on any of the curves.
func (s *Series) Range(curves []Curve) (low, high float64) {
	if len(s.Samples) > 0 {
		low = curves[0].Count(s.Samples[0]).Float()
	}
	for _, curve := range curves {
		for _, sample := range s.Samples {
			count := curve.Count(sample).Float()
			low, high = min(low, count), max(high, count)
		}
	}
	return low, high
}

// Curves draws the series over an area that spans the counts from low to high.
func (s *Series) Curves(canvas *paint.Canvas, area image.Rectangle, low, high, width float64, curves []Curve) {
	if len(s.Samples) == 0 || canvas == nil {
		return
	}
	first, last := s.Samples[0].Generation, s.Samples[len(s.Samples)-1].Generation
	for _, curve := range slices.Backward(curves) {
		path := make([]paint.Vertex, len(s.Samples))
		for i, sample := range s.Samples {
			path[i] = paint.Vertex{
				X: float32(sample.Generation-first) / float32(max(last-first, 1)),
				Y: 1 - float32((curve.Count(sample).Float()-low)/max(high-low, 1)),
			}
		}
		end := paint.Vertex{X: 1, Y: path[len(path)-1].Y}
		canvas.Line(area, append(extremes(path, area.Dx()), end), width, curve.Color)
	}
}

// extremes shortens a path to the highest and the lowest vertex in each of so many columns.
func extremes(path []paint.Vertex, columns int) (kept []paint.Vertex) {
	column := func(i int) int { return int(path[i].X * float32(columns)) }
	for from, to := 0, 0; from < len(path); from = to {
		top, bottom := from, from
		for ; to < len(path) && column(to) == column(from); to++ {
			if path[to].Y < path[top].Y {
				top = to
			} else if path[to].Y > path[bottom].Y {
				bottom = to
			}
		}
		kept = append(kept, path[min(top, bottom)], path[max(top, bottom)])
	}
	return kept
}
