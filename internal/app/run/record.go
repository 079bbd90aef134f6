package run

import (
	"fmt"

	"lukechampine.com/uint128"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/app/measure"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/app/until"
	"github.com/lifegl/lifegl/internal/base/automaton"
)

func (r *Run) beginHistory() {
	if !r.Record.Has(measure.OfHistory) {
		return
	}
	start := r.World.Count()
	r.history = new(automaton.NewRedHistory(start.Generation, start.Blue(), start.Red()))
	r.history.Crossed = r.Record.Has(measure.Crossed) && r.World.HasRedInLastColumn()
}

// counting says which generations the next slice must count, and whether that is because of its red cells.
// If Every is 0, it need count none.
func (r *Run) counting() (when automaton.Counting, followsRed bool) {
	when.Origin = r.stopper.start
	if r.Log != nil {
		when.Every = r.Log.Every
	}
	awaitsCrossing := r.Record.Has(measure.Crossed) && !r.history.Crossed
	needsRed := r.Until == until.NoRed || awaitsCrossing || r.Record.Has(measure.OfEachGeneration&^measure.Crossed)
	if !needsRed || !r.World.RedMayChange() {
		return when, false
	}
	when.Every = 1
	when.Crossing = awaitsCrossing
	when.UntilNoRed = r.Until == until.NoRed
	return when, true
}

// addToHistory takes in a slice. Where its counts leave gaps, either the red cells have not changed
// or nothing that is recorded depends on them.
func (r *Run) addToHistory(counts []sim.Count) {
	if !r.Record.Has(measure.OfEachGeneration) {
		return
	}
	for _, count := range counts {
		r.history.Add(count.Generation, count.Red())
		r.history.Crossed = r.history.Crossed || count.Crossed
	}
	if now := r.World.Generation(); now > r.history.Last {
		r.history.Add(now, r.World.Count().Red())
	}
}

// End describes the run as far as it has got, for the values of Record.
func (r *Run) End() measure.End {
	w := r.World
	end := measure.End{World: w.Rule().World, Count: w.Live().Count()}
	end.Survived = w.Generation() == r.Goal && (r.Stopped == "" || r.Stopped == until.Limit)
	if h := r.history; h != nil {
		end.History = engine.History{FirstBlue: h.FirstBlue, Crossed: h.Crossed, MeanRed: h.Mean()}
		end.History.PeakRed, end.History.PeakGeneration = h.Peak, h.PeakGeneration
	}
	return end
}

// historyComment is what a checkpoint adds for a run that records each generation. The rest of the
// history follows from the run's start.
const historyComment = "peak_red=%d,peak_generation=%d,red_sum=%016x%016x,crossed=%t"

func historyText(h *automaton.RedHistory) string {
	return fmt.Sprintf(historyComment, h.Peak, h.PeakGeneration, h.Sum.Hi, h.Sum.Lo, h.Crossed)
}

// resumeHistory takes the history of a start on to the generation of a checkpoint.
func resumeHistory(h *automaton.RedHistory, text string, generation int64) error {
	var high, low uint64
	_, err := fmt.Sscanf(text, historyComment, &h.Peak, &h.PeakGeneration, &high, &low, &h.Crossed)
	h.Sum, h.Last = uint128.New(low, high), generation
	return err
}
