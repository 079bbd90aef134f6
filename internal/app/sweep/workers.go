package sweep

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/app/run"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/base/remedy"
)

// workers take runs from a queue, and give each a world of its own. There is either one worker with
// the whole engine, or one on each core.
type workers struct {
	shareBudget bool // whether each worker has only a share of the memory budget

	lock sync.Mutex // for all below
	*queue
	// When one worker stops, all do. The job then starts them again if runs are left.
	stopping bool
	err      error
}

func (w *workers) workOnEachCore(ctx context.Context, e *sim.Engine) {
	cores := runtime.GOMAXPROCS(0)
	share := max(cmp.Or(w.MaxMemory, memory.DefaultBudget())/int64(cores), 1)
	w.shareBudget = true
	var running sync.WaitGroup
	for range cores {
		running.Go(func() {
			own := e.WithoutGPU()
			defer own.Close()
			w.work(ctx, own, share)
		})
	}
	running.Wait()
}

// work is one worker's loop.
func (w *workers) work(ctx context.Context, e *sim.Engine, budget int64) {
	for t := w.start(); t != nil; t = w.start() {
		end, err := w.plan.runAlone(ctx, e, t, budget)
		w.finish(t, end, err)
	}
}

// start returns a worker's next run, or nil if it should stop.
func (w *workers) start() (t *trial) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if !w.stopping && w.err == nil {
		t, w.err = w.take()
	}
	w.stopping = t == nil
	return t
}

// finish records a run. If it needed more than its share of the budget, even for its checksum, it is
// left unfinished. That run and all later ones then get the whole budget, one at a time.
func (w *workers) finish(t *trial, end outcome, err error) {
	w.lock.Lock()
	defer w.lock.Unlock()
	outOfMemory := errors.Is(err, remedy.MoreMemory) || errors.As(err, new(*engine.MemoryError))
	lacksChecksum := err == nil && end.checksum == ""
	switch {
	case w.shareBudget && (outOfMemory || lacksChecksum):
		w.needsWholeBudget = true
		w.stopping = true
	case err != nil:
		w.err = cmp.Or(w.err, w.plan.nameRun(t, err))
	default:
		w.noteEngine(end.engine)
		recordErr := w.record(t, end)
		flushErr := w.flush() // another worker may keep the job going for a long time yet
		w.err = cmp.Or(w.err, recordErr, flushErr)
	}
}

// runAlone does what lifegl run does.
func (s *Settings) runAlone(ctx context.Context, e *sim.Engine, t *trial, budget int64) (outcome, error) {
	w, err := e.NewWorld(t.Pattern, t.Soup, engine.Options{MaxMemory: budget})
	if err != nil {
		return outcome{}, err
	}
	defer w.Close()
	r := &run.Run{World: w, Goal: w.Generation() + s.Generations, Until: s.Until, Record: s.Record}
	if err := r.Advance(ctx); err != nil {
		return outcome{}, err
	}
	end := outcome{End: r.End(), stopped: r.Stopped, engine: EngineInfo{Name: w.EngineName(), Device: w.Device()}}
	if live := w.Live(); live.HasChecksum() {
		end.checksum = hex(live.Checksum())
	}
	// After an interruption, the run may have missed the generation at which it settled.
	return end, cmp.Or(w.Err(), ctx.Err())
}
