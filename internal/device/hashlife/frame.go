package hashlife

// This file is HashLife's recursion. A node's result comes from nine overlapping parts of it, which are advanced for
// the first half of the time, and from four that are made of their results, which are advanced for the rest.
//
// A worker makes the recursion for a batch of nodes at once, because their reads from memory then overlap. The parts
// of the whole batch that have no result yet are the work of the level below. So there is one frame for each level.

import "github.com/lifegl/lifegl/internal/base/quad"

// frame is a worker's work at one level.
type frame struct {
	generations int64
	// wanted are the nodes that it has claimed, or their notes if the jump is shorter than their longest.
	// The first so many are done, and the next are the batch.
	wanted      []quad.Node
	done, batch int
	stage       stage
	at          int // how far the stage has got
	// The parts of each node in the batch, likewise as nodes or notes.
	nine, four []quad.Node

	finishedBefore int // the worker's count when the batch began
	// cost is about how many nodes, of all levels, have lately had to be finished for each at this one.
	cost float32
}

// stage is what a frame does next.
type stage int

const (
	choosingBatch stage = iota
	splitting
	awaitingNine
	regrouping
	centering // in place of the three before, for a jump without a first half
	awaitingFour
	assembling
)

func (f *frame) start(generations int64) {
	f.generations, f.wanted, f.done = generations, f.wanted[:0], 0
}

func (f *frame) enter(next stage) { f.stage, f.at = next, 0 }

// unfinished returns the nodes whose memos are still claimed.
func (f *frame) unfinished() []quad.Node {
	if f.stage == assembling {
		return f.wanted[f.done+f.at:]
	}
	return f.wanted[f.done:]
}

// firstHalf is the generations by which the nine parts are advanced.
func (f *frame) firstHalf(level int) int64 {
	longest := int64(1) << (level - 3)
	// The four can do all of a short jump, which spares stepping nine. Just above the leaves it does not
	// pay, because taking the middle of four leaves costs about as much as stepping them.
	if f.generations <= longest && level > baseLevel+1 {
		return 0
	}
	return min(f.generations, longest)
}

// atATime is the nodes that are worked on between two chances to pause. It is enough for their reads to overlap.
const atATime = 32

// proceed does the next piece of work, and reports false if that must wait for other workers.
func (w *worker) proceed() bool {
	f := &w.frames[w.level]
	from, to := f.at, min(f.at+atATime, f.batch)
	switch f.stage {
	case choosingBatch:
		w.chooseBatch(f)
	case splitting:
		w.split(f, from, to)
		w.descendAtEnd(f, to, awaitingNine)
	case awaitingNine:
		if !w.haveResults(f, f.nine) {
			return false
		}
		w.frames[w.level-1].start(f.generations - f.firstHalf(w.level))
		f.enter(regrouping)
	case regrouping:
		w.regroup(f, from, to)
		w.descendAtEnd(f, to, awaitingFour)
	case centering:
		w.center(f, from, to)
		w.descendAtEnd(f, to, awaitingFour)
	case awaitingFour:
		if !w.haveResults(f, f.four) {
			return false
		}
		f.enter(assembling)
	case assembling:
		w.assemble(f, from, to)
		f.at = to
		if to == f.batch {
			w.finishBatch(f)
			f.nine, f.four = f.nine[:0], f.four[:0]
			f.enter(choosingBatch)
		}
	}
	return true
}

const (
	// widestBatch keeps the parts of a batch in the cache until they are needed again.
	widestBatch = 256
	// bytesPerBatched is the room that the store must have for each node in each worker's batches, since
	// a collection keeps their parts at every level.
	bytesPerBatched = 32 << 10
)

func (w *worker) chooseBatch(f *frame) {
	if f.done == len(f.wanted) {
		w.ascend()
		return
	}
	w.shareOut(f)
	left := len(f.wanted) - f.done
	f.finishedBefore = w.finished
	if w.level == baseLevel {
		f.batch = min(left, atATime)
		w.stepLeaves(f)
		w.finishBatch(f)
		return
	}
	f.batch = min(left, w.widestBatch)
	if first := f.firstHalf(w.level); first == 0 {
		w.frames[w.level-1].start(f.generations)
		f.enter(centering)
	} else {
		w.frames[w.level-1].start(first)
		f.enter(splitting)
	}
}

func (w *worker) finishBatch(f *frame) {
	f.done += f.batch
	w.finished += f.batch
	f.cost += (float32(w.finished-f.finishedBefore)/float32(f.batch) - f.cost) / 4
}

// ascend returns to the frame that is waiting for this one, if there is any.
func (w *worker) ascend() {
	w.level++
	if w.level > w.top {
		w.level = noFrame
	}
}

// descendAtEnd goes on with the level below, if the stage has got to the end of the batch.
func (w *worker) descendAtEnd(f *frame, at int, next stage) {
	f.at = at
	if at == f.batch {
		f.enter(next)
		w.level--
	}
}

// haveResults reports whether the other workers have finished those of the parts that they have claimed.
func (w *worker) haveResults(f *frame, parts []quad.Node) bool {
	if len(w.workers) == 1 {
		return true
	}
	s := w.store
	for i, part := range parts[f.at:] {
		if s.Memo(part) == quad.Claimed {
			f.at += i
			return false
		}
	}
	return true
}

// progress is about the share that is done of the work in hand.
func (w *worker) progress() (share float64) {
	for level := w.level; level <= w.top; level++ {
		f := &w.frames[level]
		first := float64(f.firstHalf(level)) / float64(max(f.generations, 1))
		var ofBatch float64
		switch f.stage {
		case awaitingNine:
			ofBatch = first * share
		case regrouping:
			ofBatch = first
		case awaitingFour:
			ofBatch = first + (1-first)*share
		case assembling:
			ofBatch = 1
		}
		share = (float64(f.done) + float64(f.batch)*ofBatch) / float64(max(len(f.wanted), 1))
	}
	return share
}
