package hashlife

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lifegl/lifegl/internal/base/quad"
)

// longestJump keeps every count of generations in a jump within an int64.
const longestJump = 1 << 61

// jumper runs a jump on its workers, and pauses them. All the state of a jump is in the workers' frames, so
// pausing loses nothing. The store grows, and is collected, only during a pause.
type jumper struct {
	store   *quad.Store
	kernel  *kernel
	threads int       // the most workers
	workers []*worker // the first has the root, and the others help it

	// parity is 1 for a single generation from an odd one, under a rule that alternates.
	parity int
	// It returns at the deadline or at mostBytes.
	deadline  time.Time
	mostBytes int64

	top      int     // the root's level while a jump is under way, and else 0
	progress float64 // the share of that jump that is done
	start    int64   // the store's bytes when it began

	room    quad.Room
	pausing atomic.Bool
	pause   chan struct{} // closed with pausing, for helpers that sleep
	idle    idleCount
}

func newJumper(store *quad.Store) *jumper {
	j := &jumper{store: store, threads: Threads()}
	j.workers = []*worker{newWorker(j)}
	return j
}

// jump returns the tree so many generations on, unless it had to stop. The same call then goes on from there.
func (j *jumper) jump(t quad.Tree, generations int64) (_ quad.Tree, finished bool) {
	_, level := t.Root()
	// The middle of the root must hold all that could grow.
	level = max(level, bits.Len64(uint64(generations-1))+1) + 2
	root, _ := t.Grown(level).Root()
	if !isLongest(level, generations) {
		note := quad.Note(root, j.noteKey(generations))
		root = j.store.Join(note[0], note[1], note[2], note[3])
	}
	if j.top != level || j.workers[0].frames[level].wanted[0] != root {
		j.begin(root, level, generations)
	}
	for j.store.Memo(root) == quad.Claimed {
		j.runUntilPause()
		if j.store.Memo(root) == quad.Claimed && (j.isFull() || j.isLate()) {
			j.progress = max(j.progress, j.workers[0].progress())
			return t, false
		}
	}
	j.end()
	j.progress = 1
	return t.WithRoot(j.store.Memo(root), level-1), true
}

// isLongest reports whether a jump is the one that a node of that level has its own memo for.
func isLongest(level int, generations int64) bool { return generations == 1<<(level-2) }

func (j *jumper) noteKey(generations int64) uint64 { return 2*uint64(generations) + uint64(j.parity) }

func (j *jumper) begin(root quad.Node, level int, generations int64) {
	j.abandon()
	j.progress, j.start = 0, j.store.Bytes()
	if j.store.Memo(root) == quad.None {
		j.store.SetMemo(root, quad.Claimed)
		j.top = level
		j.workers[0].give(level, generations, []quad.Node{root})
		j.workers[0].level = level
	}
}

// abandon gives up the jump that is under way, if any. What it has finished stays in the memos.
func (j *jumper) abandon() {
	for _, w := range j.workers {
		for level := baseLevel; level <= j.top; level++ {
			f := &w.frames[level]
			for _, n := range f.unfinished() {
				j.store.SetMemo(n, quad.None)
			}
			*f = frame{}
		}
	}
	j.end()
}

func (j *jumper) end() {
	j.top = 0
	j.workers = slices.Delete(j.workers, 1, len(j.workers))
	j.workers[0].level = noFrame
	j.restartMakers()
}

func (j *jumper) restartMakers() {
	for _, w := range j.workers {
		w.maker.Restart()
	}
}

// needs returns the lists of nodes that the jump under way will use, with their memos.
func (j *jumper) needs() (lists [][]quad.Node) {
	for _, w := range j.workers {
		for level := baseLevel; level <= j.top; level++ {
			f := &w.frames[level]
			lists = append(lists, f.wanted[f.done:], f.nine, f.four)
		}
	}
	return lists
}

func (j *jumper) isFull() bool { return j.store.Bytes() >= j.mostBytes }
func (j *jumper) isLate() bool { return time.Now().After(j.deadline) }

// runUntilPause returns when the jump is finished, must stop, or needs the store to grow.
func (j *jumper) runUntilPause() {
	j.hireHelpers()
	j.room = quad.Room{Branches: mostNodesMade * atATime, Leaves: atATime, Threads: len(j.workers)}
	j.store.Reserve(j.room)
	j.pausing.Store(false)
	j.pause = make(chan struct{})
	if len(j.workers) == 1 {
		j.workers[0].run()
		return
	}
	// The caller's goroutine may be locked to the main thread, for a window's sake, and would then be slow to yield.
	var running sync.WaitGroup
	for _, w := range j.workers {
		running.Go(w.run)
	}
	running.Wait()
}

func (j *jumper) askToPause() {
	if !j.pausing.Swap(true) {
		close(j.pause)
	}
}

// bytesPerHelper is how far a jump must have filled the store for each helper. Small jumps so start no threads,
// and small budgets are not used up by the workers' room.
const bytesPerHelper = 64 << 10

func (j *jumper) hireHelpers() {
	for j.wantsHelper() {
		j.workers = append(j.workers, newWorker(j))
	}
}

func (j *jumper) wantsHelper() bool {
	return len(j.workers) < j.threads && j.store.Bytes()-j.start >= bytesPerHelper*int64(len(j.workers))
}
