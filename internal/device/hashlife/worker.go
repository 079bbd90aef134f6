package hashlife

// This file is how workers share a jump. One that has nothing to do says so, and the next that starts on a list of
// nodes hands it half. Each node is claimed by one worker, and any other that needs it waits for its memo.
//
// A worker waits for nodes of a level only when it has finished its own of that level, and meanwhile takes on no
// higher ones. So whoever it waits for is busy at that level or waits at a lower one, and there is no deadlock.

import (
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/lifegl/lifegl/internal/base/quad"
)

// noFrame is the level of a worker that has no work. It is above any root's.
const noFrame = quad.MostLevel + 4

// worker is one thread's part in a jump.
type worker struct {
	*jumper
	frames      [noFrame]frame
	level       int // of the frame that it is at
	widestBatch int
	finished    int // nodes
	scratch

	_ cpu.CacheLinePad
	// accepts is the highest level of task that it is waiting for, or 0. Whoever makes it 0 must send one.
	accepts atomic.Int32
	tasks   chan int // has the level of the frame that has been filled
	_       cpu.CacheLinePad
}

// idleCount is the workers that accept tasks. Busy ones keep reading it.
type idleCount struct {
	_ cpu.CacheLinePad
	atomic.Int32
	_ cpu.CacheLinePad
}

func newWorker(j *jumper) *worker {
	w := &worker{jumper: j, level: noFrame, tasks: make(chan int, 1)}
	w.maker.Restart()
	return w
}

func (w *worker) isLeader() bool { return w == w.workers[0] }

// piecesPerCheck is the pieces of work between two looks at the clock.
const piecesPerCheck = 64

// run works until the jump is finished or pauses.
func (w *worker) run() {
	w.widestBatch = min(widestBatch, max(int(w.mostBytes/bytesPerBatched)/len(w.workers), 1))
	for pieces := 1; !w.pausing.Load(); pieces++ {
		switch {
		case w.level == noFrame && w.isLeader(), !w.store.Has(w.room), w.isFull():
			w.askToPause()
		case pieces%piecesPerCheck == 0 && (w.isLate() || w.wantsHelper()):
			w.askToPause()
		case w.level == noFrame || !w.proceed():
			w.wait()
		}
	}
}

// give puts claimed nodes into one of a worker's empty frames.
func (w *worker) give(level int, generations int64, nodes []quad.Node) {
	f := &w.frames[level]
	f.start(generations)
	f.wanted = append(f.wanted, nodes...)
}

// leastShared is the shortest list that is shared out. A shorter one is often the overlapping nodes around one
// place, whose parts are mostly the same.
const leastShared = 8

// leastTask is the fewest nodes, of all levels, whose work outweighs handing them to another core.
const leastTask = 24

// shareOut hands half of what the frame has not begun to each idle worker in turn.
func (w *worker) shareOut(f *frame) {
	for _, other := range w.workers {
		left := len(f.wanted) - f.done
		isSmall := left < leastShared || (f.cost > 0 && float32(left/2)*f.cost < leastTask)
		if isSmall || w.idle.Load() == 0 {
			return
		}
		accepts := other.accepts.Load()
		if int(accepts) >= w.level && other.accepts.CompareAndSwap(accepts, 0) {
			kept := len(f.wanted) - left/2
			other.give(w.level, f.generations, f.wanted[kept:])
			other.tasks <- w.level
			f.wanted = f.wanted[:kept]
		}
	}
}

const (
	// spinsPerYield keeps a worker that waits from holding up others, if there are more threads than cores.
	spinsPerYield = 8192
	// longestSpin is how long a worker without work stays awake. Waking it takes longer than most tasks.
	longestSpin = 200 * time.Microsecond
	// nap is how long it then sleeps between two looks for a result. On a busy machine, the worker that has
	// claimed the node may need this one's core.
	nap = 50 * time.Microsecond
)

// wait returns when the worker has been given a task, may go on with its own, or must pause.
func (w *worker) wait() {
	accepts := int32(w.level - 1)
	w.accepts.Store(accepts)
	w.idle.Add(1)
	defer w.idle.Add(-1)
	if w.spin() {
		select {
		case w.level = <-w.tasks:
			return
		case <-w.pause:
		}
	}
	if !w.accepts.CompareAndSwap(accepts, 0) {
		for spins := 0; spins < spinsPerYield && len(w.tasks) == 0; {
			spins++
		}
		w.level = <-w.tasks
	}
}

// spin returns false when the wait is over, and true if the worker should sleep until it is.
func (w *worker) spin() (sleep bool) {
	awaited := w.awaited()
	var since time.Time
	for {
		for range spinsPerYield {
			finished := awaited != quad.Empty && w.store.Memo(awaited) != quad.Claimed
			if finished || w.accepts.Load() == 0 || w.pausing.Load() {
				return false
			}
		}
		if since.IsZero() {
			since = time.Now()
		}
		switch {
		case time.Since(since) <= longestSpin:
			runtime.Gosched()
		case awaited == quad.Empty:
			return true
		default:
			time.Sleep(nap)
		}
	}
}

// awaited is the part whose result the worker needs next, or Empty if it has no work.
func (w *worker) awaited() quad.Node {
	if w.level == noFrame {
		return quad.Empty
	}
	f := &w.frames[w.level]
	if f.stage == awaitingNine {
		return f.nine[f.at]
	}
	return f.four[f.at]
}
