package testkit

import (
	"slices"
	"testing"
)

// AtLeast reports a benchmark's figure, and fails the benchmark if it misses its target.
func AtLeast(b *testing.B, figure, target float64, unit string) {
	b.Helper()
	b.ReportMetric(figure, unit)
	if figure < target {
		b.Errorf("missed the target: %.3g %s, and it should be at least %g", figure, unit, target)
	}
}

// AtMost is AtLeast for a figure that should be low.
func AtMost(b *testing.B, figure, target float64, unit string) {
	b.Helper()
	b.ReportMetric(figure, unit)
	if figure > target {
		b.Errorf("missed the target: %.3g %s, and it should be at most %g", figure, unit, target)
	}
}

// MedianRatio measures two sides in so many turns, because a shared machine's speed drifts by a third within a minute.
func MedianRatio(turns int, first, second func() float64) float64 {
	var ratios []float64
	for range turns {
		ratios = append(ratios, first()/second())
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}
