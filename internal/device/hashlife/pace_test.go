package hashlife

import (
	"testing"
	"time"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

// jumps has the pace finish so many that each take as long as given, and returns their lengths.
func (p *pace) jumps(n int, each time.Duration) (lengths [4]int64) {
	for i := range n {
		lengths[i] = p.next(1 << 40)
		p.spend(each)
		p.finished()
	}
	return lengths
}

func TestThePaceAimsAtTheGoalAndEndsALongJumpWhereItHasGot(t *testing.T) {
	var p pace
	p.aimAt(1<<40, 250*time.Millisecond)
	kit.Equal(t, "the first jump", p.next(1<<40), 1<<40)
	p.spend(900 * time.Millisecond)
	p.paused(1e-9)
	kit.Equal(t, "within the caller's patience", p.next(1<<40), 1<<40)
	p.spend(200 * time.Millisecond)
	p.paused(0.6)
	kit.Equal(t, "when it is more than half done", p.next(1<<40), 1<<40)
	p.paused(1e-9)
	kit.Equal(t, "quick jumps", p.jumps(4, time.Millisecond), [4]int64{1024, 1024, 2048, 4096})
	kit.Equal(t, "slow ones", p.jumps(2, 900*time.Millisecond), [4]int64{8192, 8192})
}

// Any jump of a large pattern may take longer than the caller's patience.
func TestThePaceLengthensJumpsThatAreSlowAtAnyLength(t *testing.T) {
	var p pace
	p.aimAt(1<<40, 20*time.Millisecond)
	p.next(1 << 40)
	p.spend(time.Second)
	p.paused(0)
	kit.Equal(t, "lengths", p.jumps(4, time.Second), [4]int64{16, 16, 32, 64})
}

func TestProgressRisesWithinAJumpWhichCanThenEndThere(t *testing.T) {
	p := soup(t, "Life", 300)
	w := start(t, p, 0)
	defer w.Close()
	const goal = 1 << 20
	for rises := 0; w.Underway() < 200 || rises < 5; {
		before := w.Underway()
		w.pace.spent = min(w.pace.spent, time.Millisecond) // so that no clock cuts it short
		_, err := w.StepFor(goal, 0)
		kit.Must(t, err)
		if w.Generation() > 0 || w.Underway() < before {
			t.Fatalf("generation %d, with %d under way after %d", w.Generation(), w.Underway(), before)
		}
		rises += int(min(w.Underway()-before, 1))
	}
	reached := w.Underway()
	kit.Equal(t, "it can end", w.EndJumpSoon(), true)
	for w.Generation() == 0 {
		_, err := w.StepFor(goal, 0)
		kit.Must(t, err)
	}
	if w.Generation() > reached || w.Generation() <= reached/2 {
		t.Errorf("the jump had got to %d, and ended at %d", reached, w.Generation())
	}
	holds(t, w, onTiles(t, p, w.Generation()))
}
