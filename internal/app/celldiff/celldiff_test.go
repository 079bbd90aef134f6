package celldiff

import (
	"testing"

	"github.com/lifegl/lifegl/patterns"
)

func TestAnyOneDifferenceIsFound(t *testing.T) {
	grid := func(changed patterns.Cell) *patterns.Grid {
		g := new(patterns.Grid)
		g.Set(-70, 5, patterns.Cell{State: 1, Color: 0x102030})
		g.Set(200, -3, changed)
		return g
	}
	cells := []patterns.Cell{{}, {State: 1}, {State: 1, Color: 1}, {State: 1, Color: 2}, {State: 129}}
	for _, got := range cells {
		for _, want := range cells {
			d := First(grid(got), grid(want))
			if (d == nil) != (got == want) || (d != nil && (d.X != 200 || d.Y != -3)) {
				t.Errorf("got the difference %v between %v and %v", d, got, want)
			}
		}
	}
}
