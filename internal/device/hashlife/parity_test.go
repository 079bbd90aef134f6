package hashlife

import (
	"testing"
	"time"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

// Under B0 the same node has another future in an odd generation than in an even one.
func TestStepsFromOddGenerations(t *testing.T) {
	for _, stride := range []int64{1, 3, 17} {
		want := kit.Load(t, "glider")
		want.Rule = kit.Rule(t, "B017/S01")
		w, err := New(want.Stream(), 0)
		kit.Must(t, err)
		for want.Generation < 41 {
			want = kit.After(t, want, stride)
			_, err := w.StepFor(stride, time.Hour)
			kit.Must(t, err)
			kit.SameCells(t, w.Cells(w.Bounds()), want.Cells)
		}
		w.Close()
	}
}
