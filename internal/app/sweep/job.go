package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lifegl/lifegl/internal/app/shard"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
)

// lookAhead is how far beyond the first unfinished run others may start. It bounds the rows
// that wait in memory.
const lookAhead = 1 << 16

// Job is a plan's part on its way to an output.
type Job struct {
	// MaxMemory is the budget of all the worlds together, or 0 for the device's default.
	MaxMemory int64
	// Progress hears how many more runs have finished, which may be none, and Using of each
	// change of engine. Either may be nil.
	Progress func(runs int64)
	Using    func(Place)
	// Place is where the latest run was, and Kept how many rows came from an earlier job.
	Place Place
	Kept  int64

	plan    *Plan
	part    shard.Part
	out     *Output
	diagram *Diagram
	ledger  *ledger
	added   []string // the columns that someone has added to the old file
	begun   bool     // whether the header is written
	// The old file has rows up to this place, so it must stay until the new one has too.
	lastKept int64
	unsent   bool // whether rows have been written since the last flush
	failed   error
	crowded  bool // whether a world has needed more than its share of the budget
}

// Place is an engine and its hardware.
type Place struct{ Engine, Device string }

// NewJob has no rows yet. The diagram may be nil.
func NewJob(plan *Plan, part shard.Part, out *Output, diagram *Diagram) *Job {
	j := &Job{plan: plan, part: part, out: out, diagram: diagram}
	j.ledger = newLedger(j.write)
	return j
}

// Total is the rows that the part has, and Done those that are finished.
func (j *Job) Total() int64 { return j.part.Count(j.plan.Search.Items) }

// Done counts the finished rows.
func (j *Job) Done() int64 { return j.ledger.count() }

func (j *Job) begin() {
	if !j.begun {
		j.begun = true
		j.failed = j.out.rows.Write(slices.Concat(j.plan.Columns, j.added))
	}
}

func (j *Job) write(row Row) error {
	j.begin()
	j.unsent = true
	if j.diagram != nil {
		j.diagram.Add(row)
	}
	row = append(row, make(Row, len(j.plan.Columns)+len(j.added)-len(row))...)
	j.failed = cmp.Or(j.failed, j.out.rows.Write(row))
	return j.failed
}

func (j *Job) flush() error {
	if j.unsent && j.failed == nil {
		j.unsent, j.failed = false, j.out.flush(j.ledger.next > j.lastKept)
	}
	return j.failed
}

// Run does the runs that are left. However it ends, the output has every finished row.
func (j *Job) Run(ctx context.Context, e *sim.Engine) (stopped error) {
	j.begin()
	for e.Outlook = j.plan.Generations; j.ledger.next < j.Total() && stopped == nil; {
		stopped = j.runLane(ctx, e)
	}
	if j.failed != nil {
		return j.failed
	}
	interrupted := errors.Is(stopped, context.Canceled)
	if stopped != nil && j.Done() == 0 && !interrupted {
		return stopped // and an older file stays
	}
	if interrupted {
		stopped = interruption{j.Done(), j.Total()}
	}
	j.failed = j.ledger.giveUp()
	j.failed = cmp.Or(j.failed, j.out.finish())
	return errors.Join(stopped, j.failed)
}

// Saved reports whether Run has left rows in the output.
func (j *Job) Saved() bool { return j.failed == nil && j.Done() > 0 }

type interruption struct{ done, total int64 }

func (i interruption) Error() string {
	return fmt.Sprintf("interrupted with %s of %s finished", figures.Grouped(i.done), figures.Count(i.total, "run"))
}
func (interruption) Unwrap() error { return context.Canceled }

// An ensemble gives a world one core, so it takes this many large ones to beat running each on all.
const fewWorlds, largeWorld = 4, 256 * 256

// runLane does the first unfinished run, and goes on with those like it.
func (j *Job) runLane(ctx context.Context, e *sim.Engine) error {
	first, err := j.plan.trial(j.part.Item(j.ledger.next))
	if err != nil {
		return err
	}
	q := &queue{Job: j, lane: j.plan.laneOf(first.run), place: j.ledger.next}
	left := j.Total() - j.Done()
	if width, height := q.lane.Size(); left >= fewWorlds || width*height <= largeWorld {
		if device, name := e.ForEnsemble(first.Pattern, left, min(j.plan.rulesIn(q.lane), left)); device != nil {
			j.at(Place{name, device.Name()})
			return q.together(ctx, device)
		}
	}
	if left > 1 && !j.crowded && first.isSmall() && e.OnProcessor() != nil {
		return q.onEachCore(ctx, e)
	}
	return q.inTurn(ctx, e)
}

func (j *Job) at(p Place) {
	if p != j.Place && j.Using != nil {
		j.Using(p)
	}
	j.Place = p
}

// queue is the unfinished runs of one lane.
type queue struct {
	*Job
	lane  lane
	place int64
}

// take returns the next run, unless there is none that may start yet.
func (q *queue) take() (t trial, found bool, err error) {
	for end := min(q.Total(), q.ledger.next+lookAhead); q.place < end && !found; q.place++ {
		if run := q.part.Item(q.place); q.plan.laneOf(run) == q.lane && !q.ledger.has(q.place) {
			t, err = q.plan.trial(run)
			found = true
		}
	}
	if !found && q.Progress != nil {
		q.Progress(0)
	}
	err = cmp.Or(err, q.flush())
	return t, found && err == nil, err
}

func (q *queue) record(t trial, e ending) error {
	if q.Progress != nil {
		q.Progress(1)
	}
	return q.ledger.add(q.placeOf(t.run), q.plan.row(t, e))
}
