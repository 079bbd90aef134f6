package hashlife

import (
	"fmt"
	"runtime"
	"time"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// StepFor advances by up to n generations, for about as long as given. In the middle of a
// long jump that may be by none, but the work is kept for the next call.
func (w *Universe) StepFor(n int64, d time.Duration) (stepped int64, err error) {
	if err := automaton.CheckAdvance(w.generation, n); err != nil {
		return 0, err
	}
	from, goal := w.generation, w.generation+n
	w.Compile()
	w.pace.aimAt(goal, d)
	deadline := time.Now().Add(d)
	w.shared.jumper.deadline = deadline
	for w.generation < goal {
		err = w.continueJump(goal - w.generation)
		if err != nil || !time.Now().Before(deadline) {
			break
		}
	}
	return w.generation - from, err
}

// Underway is about how many generations of its present jump the world has worked through. They count
// only once the jump ends.
func (w *Universe) Underway() int64 {
	if w.pace.spent == 0 || w.shared.jumping != w {
		return 0
	}
	return int64(w.shared.jumper.progress * float64(w.pace.length))
}

// EndJumpSoon has the present jump end about where it has got to. It reports false if that is next to no way.
func (w *Universe) EndJumpSoon() bool {
	if w.pace.shortened {
		return w.pace.stride > reach
	}
	return w.Underway() > 2*reach && w.pace.cutShort(w.shared.jumper.progress)
}

// Threads is how many a long jump uses.
func Threads() int { return runtime.GOMAXPROCS(0) }

// Compile compiles the rule, as the first step would.
func (w *Universe) Compile() {
	if j := w.shared.jumper; j.kernel == nil || j.kernel.rule != w.rule {
		w.shared.endCollection(w)
		j.abandon()
		j.store.ForgetMemos()
		j.kernel = newKernel(w.rule, j.store.Planes(), machine.Native())
	}
}

// continueJump goes on with a jump of at most so many generations, until it ends or has to stop.
func (w *Universe) continueJump(most int64) error {
	sh, j := w.shared, w.shared.jumper
	// Under a rule that alternates, jumps start from even generations. From an odd one it takes a single step.
	j.parity = 0
	if j.kernel.alternates && w.generation%2 == 1 {
		j.parity, most = 1, 1
	}
	length := w.pace.next(most)
	if sh.collection == nil && sh.store.Bytes() >= sh.pinned+sh.threshold {
		// A jump that fills the room by itself needs more.
		if w.pace.collected {
			sh.threshold = min(2*sh.threshold, sh.ceiling())
		}
		w.pace.collected = true
		if sh.jumping != w || w.pace.spent == 0 {
			j.abandon() // an earlier jump must not pass for what this one needs
		}
		sh.startCollection()
	}
	collected, tooLittleRoom := sh.continueCollection(w, j.deadline)
	if tooLittleRoom && !w.pace.shorten() {
		return fmt.Errorf("stopped at generation %d: %w", w.generation, sh.errFull())
	}
	if !collected {
		return nil
	}
	began := time.Now()
	sh.jumping = w
	j.mostBytes = sh.pinned + sh.threshold
	next, finished := j.jump(w.tree, length)
	w.pace.spend(max(time.Since(began), 1)) // a coarse clock may not have moved
	switch {
	case !finished:
		w.pace.paused(j.progress)
	case w.measured && w.pace.spent > briefJump/10 && !next.MeasureUntil(j.deadline):
		// A caller that measures after each jump would wait for all the new nodes at once. So the jump does
		// not count as finished until they are measured, a slice at a time.
	case inRange(next):
		w.tree, w.measured = next, false
		w.generation += length
		w.pace.finished()
	case !w.pace.shortenForGood():
		return automaton.BeyondCoordinates(w.generation)
	}
	return nil
}

func inRange(t quad.Tree) bool {
	_, level := t.Root()
	if level != quad.MostLevel {
		return level < quad.MostLevel
	}
	return patterns.Rect(t.Summary().Bounds).CheckFit(rule.World{}) == nil
}
