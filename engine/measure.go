package engine

import (
	"slices"
	"time"

	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/patterns"
)

// Population counts the non-empty cells.
func (w *World) Population() int64 {
	blue, red := w.Counts()
	return blue + red
}

// Counts returns the number of cells in state 1 (alive or blue) and state 2 (red).
func (w *World) Counts() (blue, red int64) {
	w.measure(everyTile)
	for n := range w.all() {
		blue += int64(n.summary.Count[0])
		red += int64(n.summary.Count[1])
	}
	return blue, red
}

// Bounds returns the smallest rectangle around the non-empty cells, or the zero Rect.
func (w *World) Bounds() patterns.Rect {
	w.measure(everyTile)
	var bounds patterns.Rect
	for n := range w.all() {
		bounds = bounds.Union(n.rect(n.summary.Bounds))
	}
	return bounds
}

// MeasureFor does some of the counting that Population, Counts and Bounds need,
// for about as long as given, and reports whether they would now answer at once.
func (w *World) MeasureFor(d time.Duration) bool {
	for deadline := time.Now().Add(d); len(w.unsettled) > 0 && time.Now().Before(deadline); {
		left := measuredAtOnce
		w.measure(func(*node) bool {
			left--
			return left >= 0
		})
	}
	return len(w.unsettled) == 0
}

// measuredAtOnce is about a millisecond's worth of tiles for the slowest device.
const measuredAtOnce = 512

func everyTile(*node) bool { return true }

// measure brings the summaries of the wanted tiles up to date.
func (w *World) measure(wanted func(*node) bool) {
	var due []*node
	w.unsettled = slices.DeleteFunc(w.unsettled, func(n *node) bool {
		if wanted(n) {
			n.stale = false
			due = append(due, n)
		}
		return !n.stale
	})
	w.summarize(due, false)
}

// mostTilesPerCall keeps reductions and fills as short as steps.
const mostTilesPerCall = 4096

func (w *World) summarize(nodes []*node, withColors bool) {
	for group := range slices.Chunk(nodes, min(w.limits.Jobs, mostTilesPerCall)) {
		slots, summaries := make([]tile.Slot, len(group)), make([]tile.Summary, len(group))
		for i, n := range group {
			slots[i] = n.slot
		}
		w.backend.Measure(slots, w.front, withColors, summaries)
		for i, n := range group {
			n.summary = summaries[i]
		}
	}
}
