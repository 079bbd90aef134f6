package sweep

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/lifegl/lifegl/internal/app/measure"
	"github.com/lifegl/lifegl/internal/app/plot"
	"github.com/lifegl/lifegl/internal/app/until"
	"github.com/lifegl/lifegl/rule"
)

// Kind names a sweep among other searches.
const Kind = "sweep"

// The columns beside those of the axes.
const (
	seedColumn       = "seed"
	generationColumn = "generation"
	populationColumn = "population"
	densityColumn    = "final_density"
	stoppedColumn    = "stopped"
	checksumColumn   = "checksum"
	runColumn        = "run"
	searchColumn     = "search"
)

// Signature is the columns by which a sweep's file is known.
var Signature = []string{seedColumn, generationColumn, populationColumn, runColumn, searchColumn}

// stateColumns are the columns for states that a reader knows from a file alone, without its rule.
var stateColumns = append([]string{"blue", "red", "alive", "dying"}, numberedColumns(256)...)

const numberedPrefix = "state_"

// numberedColumns are for a table of so many states, whose own names for them could be anything.
func numberedColumns(states int) (names []string) {
	for state := 1; state < states; state++ {
		names = append(names, numberedPrefix+strconv.Itoa(state))
	}
	return names
}

// resultColumns returns all that may follow the axes, in their order, with the given columns for states
// and measures. The search comes last and has a fixed length, which shows whether a row was cut short.
func resultColumns(states []string, recorded measure.Set) []string {
	return slices.Concat(
		[]string{seedColumn, generationColumn, populationColumn, densityColumn},
		states,
		recorded.Names(),
		[]string{stoppedColumn, checksumColumn, runColumn, searchColumn},
	)
}

// Columns is a sweep's header.
type Columns []string

// Row has a cell for each column.
type Row []string

// Axes returns the names that were varied.
func (c Columns) Axes() []string { return c[:slices.Index(c, seedColumn)] }

// Measures returns the columns that can be plotted.
func (c Columns) Measures() []string {
	return slices.DeleteFunc(slices.Clone(c[len(c.Axes())+1:]), func(name string) bool {
		return name == stoppedColumn || name == checksumColumn || name == runColumn || name == searchColumn
	})
}

// addColumnsFor makes room in the rows for the results under a rule. If the rules have different states,
// the rule that needs the most columns names them. If two need as many, one with dying states does.
func (p *Plan) addColumnsFor(r rule.Rule) {
	p.hasDensity = p.hasDensity || r.World.Finite()
	names := (&plot.Series{Rule: r}).StateColumns()
	if r.Family() == rule.Table && names != nil {
		names = numberedColumns(r.States())
	}
	if more := len(names) - len(p.states); more > 0 || (more == 0 && r.HasDyingStates()) {
		p.states = names
	}
}

func (p *Plan) header() (columns Columns) {
	for _, a := range p.Axes {
		columns = append(columns, a.Name)
	}
	return slices.DeleteFunc(append(columns, resultColumns(p.states, p.Record)...), func(name string) bool {
		return (name == densityColumn && !p.hasDensity) || (name == stoppedColumn && p.Until == "")
	})
}

// outcome is how a run ended.
type outcome struct {
	measure.End
	checksum string // empty for a tree that is too large to have one
	stopped  until.Stop
	engine   EngineInfo // unless the run was in an ensemble
}

// row has its cells in the order of header.
func (p *Plan) row(t *trial, end outcome) Row {
	row := append(make(Row, 0, len(p.Columns)), t.settings...)
	row = append(row, strconv.FormatInt(end.Count.Generation, 10), end.Count.Population.String())
	if p.hasDensity {
		row = append(row, densityCell(end.Count.Population.Float(), t.Pattern.Rule.World))
	}
	for i := range p.states {
		row = append(row, end.Count.InState(i+1).String())
	}
	row = append(row, p.Record.Values(end.End)...)
	if p.Until != "" {
		row = append(row, string(end.stopped))
	}
	return append(row, end.checksum, strconv.FormatInt(t.run+1, 10), p.Search.String())
}

// densityCell has six digits. It is empty for an unbounded world.
func densityCell(population float64, world rule.World) string {
	if !world.Finite() {
		return ""
	}
	density := population / float64(world.Width) / float64(world.Height)
	return decimal(number(strconv.FormatFloat(density, 'e', 5, 64)))
}

func hex(checksum uint64) string { return fmt.Sprintf("%016x", checksum) }

// decimal is the shortest text that reads back as v.
func decimal(v float64) string {
	if v != 0 && math.Abs(v) < 1e-9 {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// number reads a cell that this package has written.
func number(cell string) float64 {
	v, _ := strconv.ParseFloat(cell, 64)
	return v
}
