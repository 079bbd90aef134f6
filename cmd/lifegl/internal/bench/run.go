package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/memory"
)

// Report is the outcome. Its JSON is what lifegl bench prints.
type Report struct {
	Results []Result `json:"results"`
	Notes   []string `json:"notes"` // what was left out, and why
}

// Result is one row.
type Result struct {
	Work        string `json:"work"`
	Rule        string `json:"rule"`
	Color       bool   `json:"color"`
	Size        int64  `json:"size,omitempty"` // the side of a soup
	Engine      string `json:"engine"`
	Device      string `json:"device"`
	Kernel      string `json:"kernel,omitempty"`
	Generations int64  `json:"generations"`

	Seconds        float64 `json:"seconds"`                  // the median
	DeviceSeconds  float64 `json:"device_seconds,omitempty"` // the same by a card's own clock
	Spread         float64 `json:"spread"`                   // the slowest less the fastest, over the median
	CellsPerSecond float64 `json:"cells_per_second"`
	TimesBgolly    float64 `json:"times_bgolly,omitempty"`
	// Skipped is the share of a soup's cell updates that sleeping regions saved.
	Skipped *float64 `json:"skipped,omitempty"`
	Bytes   int64    `json:"bytes,omitempty"` // of cell storage

	Checksum       string `json:"checksum"`
	CheckedAgainst string `json:"checked_against"` // empty if no second engine could
}

type runner struct {
	Options
	Report
	hasGPU bool
	// cardMemory is the budget of a hardware GPU that is to be timed, and else 0.
	cardMemory int64
	// known holds each engine's result, so that timed rows can check each other.
	known map[resultKey]outcome
}

type resultKey struct {
	work        *workload
	generations int64
	engine      string
}

// keyOn names the result of the row's work on any engine.
func (r row) keyOn(engine string) resultKey {
	return resultKey{work: r.workload, generations: r.generations, engine: engine}
}

var errNoRows = errors.New("none of those engines runs that work: " +
	"textbook needs Life on a torus, and hash and bgolly a plain rule on the plane")

// Run times the rows, calling progress before each. After an error, the report
// holds the rows that were finished.
func Run(ctx context.Context, o Options, progress func(task string, done, total int)) (*Report, error) {
	r := &runner{Options: o, Report: Report{Notes: []string{}}, known: map[resultKey]outcome{}}
	available, err := r.available()
	if err != nil {
		return &r.Report, err
	}
	works, err := r.workloads()
	if err != nil {
		return &r.Report, err
	}
	var rows []row
	for _, work := range works {
		rows = append(rows, o.rows(work, available)...)
	}
	if len(rows) == 0 {
		return &r.Report, errNoRows
	}
	for i := 0; i < len(rows) && err == nil; i++ {
		progress(rows[i].name+", "+rows[i].engine, i, len(rows))
		err = r.runRow(ctx, rows[i])
		if errors.Is(err, context.Canceled) {
			err = fmt.Errorf("interrupted: %w", err)
		} else if err != nil {
			err = fmt.Errorf("%s on %s: %w", rows[i].name, rows[i].engine, err)
		}
	}
	r.compareWithBgolly()
	return &r.Report, err
}

func (r *runner) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// available lists the engines to time. One that is missing is an error only if it was asked for.
func (r *runner) available() (names []string, err error) {
	device, noGPU := gpu.Open(gpu.Options{Device: r.Kernel.Device})
	if noGPU != nil && r.Kernel.Device != "" {
		return nil, noGPU
	}
	r.hasGPU = noGPU == nil
	if r.hasGPU {
		if device.Software() {
			r.note("%s is a software renderer: the gpu and textbook rows run on the processor", device.Name())
		} else if len(r.Engines) == 0 || slices.Contains(r.Engines, sim.GPU) {
			// The CPU engine checks the card's work, so that must fit the host's memory too.
			r.cardMemory = cmp.Or(r.MaxMemory, min(device.DefaultMemory(), memory.DefaultBudget()))
		}
		device.Close()
	}
	_, noBgolly := exec.LookPath(Bgolly)
	missing := map[string]error{sim.GPU: noGPU, Textbook: noGPU, Bgolly: noBgolly}
	for _, name := range EngineNames {
		asked := slices.Contains(r.Engines, name)
		switch {
		case len(r.Engines) > 0 && !asked:
		case missing[name] == nil:
			names = append(names, name)
		case asked:
			return nil, missing[name]
		default:
			r.note("no %s rows: %v", name, missing[name])
		}
	}
	return names, nil
}

func (r *runner) runRow(ctx context.Context, row row) error {
	m, err := r.measure(ctx, &row)
	if err != nil {
		return err
	}
	r.known[row.keyOn(row.engine)] = m.outcome
	checker, err := r.check(ctx, row, m.checksum)
	if err != nil {
		return err
	}
	seconds := max(median(m.seconds), 1e-9)
	updates := row.cells * float64(row.generations)
	result := Result{
		Work:           row.name,
		Rule:           row.pattern.Rule.String(),
		Color:          row.pattern.Colored,
		Engine:         row.engine,
		Device:         m.device,
		Kernel:         m.winner,
		Generations:    row.generations,
		Seconds:        seconds,
		DeviceSeconds:  median(m.deviceSeconds),
		Spread:         (slices.Max(m.seconds) - slices.Min(m.seconds)) / seconds,
		CellsPerSecond: updates / seconds,
		Bytes:          m.Bytes,
		Checksum:       fmt.Sprintf("%016x", m.checksum),
		CheckedAgainst: checker,
	}
	if sim.ForcesKernel(row.kernel) {
		result.Kernel = sim.DescribeKernel(row.kernel)
	}
	if row.soup != nil {
		result.Size = row.soup.Area.Width
		if m.Computed > 0 {
			result.Skipped = new(max(1-m.Computed/updates, 0))
		}
	}
	r.Results = append(r.Results, result)
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// mostReferenceUpdates is the work that cpuref does in some seconds.
const mostReferenceUpdates = 1 << 28

// check compares a checksum with another engine's, and returns that engine's name.
func (r *runner) check(ctx context.Context, row row, checksum uint64) (string, error) {
	checkers := []string{sim.CPU}
	if row.engine == sim.CPU {
		checkers = nil
		if r.hasGPU {
			checkers = append(checkers, sim.GPU)
		}
		if row.cells*float64(row.generations) <= mostReferenceUpdates {
			checkers = append(checkers, sim.Ref)
		}
		if len(sim.CPUVariants()) > 1 {
			checkers = append(checkers, portableCPU)
		}
	}
	reason := errors.New("there is no second engine for work of this size")
	for _, checker := range checkers {
		want, err := r.outcomeOf(ctx, row.keyOn(checker))
		if err == nil && want.checksum != checksum {
			return "", fmt.Errorf("the checksum is %016x, and that of %s is %016x: run lifegl verify",
				checksum, checker, want.checksum)
		}
		if err == nil || ctx.Err() != nil {
			return checker, err
		}
		reason = err // a GPU may lack the memory
	}
	r.note("%s on %s is unchecked: %v", row.name, row.engine, reason)
	return "", nil
}

func (r *runner) compareWithBgolly() {
	for _, peer := range r.Results {
		for i := range r.Results {
			if own := &r.Results[i]; peer.Engine == Bgolly && own.Work == peer.Work {
				own.TimesBgolly = float64(own.Generations) / own.Seconds * peer.Seconds / float64(peer.Generations)
			}
		}
	}
}
