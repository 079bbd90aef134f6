package hashlife

import (
	"runtime"
	"testing"
	"time"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

// manyThreads is far more than most machines have cores, so that workers are interrupted anywhere.
const manyThreads = 48

func TestManyThreadsChangeNoCell(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(manyThreads))
	for name, c := range map[string]struct {
		rule                      string
		side, generations, budget int64
		slice                     time.Duration
	}{
		"in long slices":   {"Life", 500, 700, 0, time.Hour},
		"paused often":     {"345/2/4", 300, 201, 0, 0},
		"under B0":         {"B0123478/S01234678", 500, 333, 0, time.Millisecond},
		"with collections": {"Life", 500, 900, 4 << 20, time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			p := soup(t, c.rule, c.side)
			w := start(t, p, c.budget)
			defer w.Close()
			sh, mostWorkers := w.shared, 0
			for w.Generation() < c.generations {
				_, err := w.StepFor(c.generations-w.Generation(), c.slice)
				kit.Must(t, err)
				mostWorkers = max(mostWorkers, cap(sh.jumper.workers))
				if held := sh.store.Bytes(); held > sh.budget {
					t.Fatalf("%d bytes are beyond the budget", held)
				}
			}
			if mostWorkers < 8 {
				t.Errorf("it had at most %d workers", mostWorkers)
			}
			kit.Equal(t, "it was collected", sh.collections > 0, c.budget > 0)
			holds(t, w, onTiles(t, p, c.generations))
		})
	}
}

// A claim that outlived its jump would leave the next one waiting for ever.
func TestManyThreadsGiveUpTheirClaims(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(manyThreads))
	p := soup(t, "Life", 500)
	w := start(t, p, 0)
	defer w.Close()
	for len(w.shared.jumper.workers) < 16 {
		w.pace.spent = 0 // so that no clock cuts it short
		_, err := w.StepFor(1<<20, 0)
		kit.Must(t, err)
	}
	other := w.Clone()
	defer other.Close()
	mustStep(t, other, 512)
	want := onTiles(t, p, other.Generation())
	holds(t, other, want)
	mustStep(t, w, 512)
	holds(t, w, want)
}
