package hashlife

import (
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

// Under B0 the same node has another future in an odd generation than in an even one.
func TestStepsFromOddGenerations(t *testing.T) {
	for _, stride := range []int64{1, 3, 17, 33} {
		want := kit.Load(t, "glider")
		want.Rule = kit.Rule(t, "B017/S01")
		w := start(t, want, 0)
		for want.Generation < max(41, 5*stride) {
			want = kit.After(t, want, stride)
			mustStep(t, w, stride)
			holds(t, w, want)
		}
		w.Close()
	}
}
