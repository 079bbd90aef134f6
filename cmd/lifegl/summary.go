package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/app/until"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// bounds is a patterns.Rect with its JSON names.
type bounds struct {
	X      int64 `json:"x"`
	Y      int64 `json:"y"`
	Width  int64 `json:"width"`
	Height int64 `json:"height"`
}

func (b bounds) String() string {
	if patterns.Rect(b).Empty() {
		return "none"
	}
	return fmt.Sprintf("%dx%d at %d,%d", b.Width, b.Height, b.X, b.Y)
}

// summary is the result of a run.
type summary struct {
	Generation int64           `json:"generation"`
	Population figures.Tally   `json:"population"`
	Bounds     bounds          `json:"bounds"`
	Rule       string          `json:"rule"`
	Engine     string          `json:"engine"`
	Device     string          `json:"device"`
	Checksum   string          `json:"checksum"`
	Seconds    float64         `json:"seconds"`
	Seed       uint64          `json:"seed"`
	Counts     []figures.Tally `json:"counts"`
	Stopped    until.Stop      `json:"stopped,omitempty"`
	redStart
	recorded [][]string // a name and its number, for each measure of --record
}

// MarshalJSON makes each recorded measure a field.
func (s summary) MarshalJSON() ([]byte, error) {
	type fields summary // which lacks this method
	object, err := json.Marshal(fields(s))
	object = bytes.TrimSuffix(object, []byte("}"))
	for _, pair := range s.recorded {
		object = fmt.Appendf(object, ",%q:%s", pair[0], pair[1])
	}
	return append(object, '}'), err
}

// report prints the summary, on standard error if standard output is taken.
func (j *job) report(cmd *cobra.Command, w *sim.Simulation) error {
	live := w.Live()
	count := live.Count()
	s := summary{
		Generation: w.Generation(),
		Population: count.Population,
		Bounds:     bounds(live.Bounds()),
		Rule:       w.Rule().String(),
		Engine:     w.EngineName(),
		Device:     w.Device(),
		Seconds:    j.lastRun.Stepping.Seconds(),
		Seed:       w.Seed(),
		Stopped:    j.lastRun.Stopped,
		redStart:   redStartOf(j.started),
	}
	if w.Rule().Family() == rule.Table {
		s.StateNames = stateNames(w.Rule())
	}
	if j.record != 0 {
		names := j.record.Names()
		for i, value := range j.record.Values(j.lastRun.End()) {
			s.recorded = append(s.recorded, []string{names[i], value})
		}
	}
	if live.HasChecksum() {
		s.Checksum = fmt.Sprintf("%016x", live.Checksum())
	}
	if j.json {
		s.Counts = w.StateCounts()
	}
	if err := w.Err(); err != nil {
		return err
	}
	rows := s.rows(w.Rule(), count)
	if toStdout(j.output) || j.stats == "-" { // checkUsage refuses --json beside these
		return printTable(cmd.ErrOrStderr(), rows)
	}
	return printResult(cmd, j.json, s, rows)
}

func (s summary) rows(r rule.Rule, count sim.Count) [][]string {
	rows := [][]string{
		{"generation", fmt.Sprint(s.Generation)},
		{"population", populationText(r, count)},
		{"bounds", s.Bounds.String()},
		{"rule", s.Rule},
		{"start", s.flags},
		{"states", statesText(r, s.StateNames)},
		{"engine", s.Engine + " (" + s.Device + ")"},
		{"checksum", cmp.Or(s.Checksum, "none: the world is too large to visit every cell")},
		{"seconds", fmt.Sprintf("%.3f", s.Seconds)},
		{"stopped", string(s.Stopped)},
	}
	return append(slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" }), s.recorded...)
}

// mostStatesInLine is how many states a line for people lists.
const mostStatesInLine = 8

// populationText adds the count of each state, if there are several. Of many, it gives the commonest.
func populationText(r rule.Rule, count sim.Count) string {
	var states []int
	for state := 1; state <= len(count.States); state++ {
		if len(count.States) <= mostStatesInLine || count.InState(state).Capped() > 0 {
			states = append(states, state)
		}
	}
	if len(count.States) < 2 || states == nil {
		return count.Population.String()
	}
	if len(count.States) > mostStatesInLine {
		slices.SortStableFunc(states, func(a, b int) int { return count.InState(b).Cmp(count.InState(a).Uint128) })
	}
	var parts []string
	for _, state := range states[:min(len(states), mostStatesInLine)] {
		name := printable(r.StateName(uint8(state)))
		if name == fmt.Sprint("state ", state) {
			name = "in " + name
		}
		parts = append(parts, fmt.Sprint(count.InState(state), " ", name))
	}
	if more := len(states) - len(parts); more > 0 {
		parts = append(parts, "and "+figures.Count(int64(more), "rarer state"))
	}
	return fmt.Sprintf("%v (%s)", count.Population, listText(parts))
}

// listText uses semicolons if an item has a comma of its own, as a table's names may.
func listText(items []string) string {
	if slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ",") }) {
		return strings.Join(items, "; ")
	}
	return strings.Join(items, ", ")
}
