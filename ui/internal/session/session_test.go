package session

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/internal/engines"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func state(t kit.T, s *Session) *patterns.Pattern {
	p, err := s.World.Pattern()
	kit.Must(t, err)
	return p
}

func arrive(t kit.T, s *Session, started error) {
	t.Helper()
	for kit.Must(t, started); s.Seeking(); {
		kit.Must(t, s.Travel(time.Second))
	}
}

func holds(t kit.T, s *Session, want *patterns.Pattern) {
	t.Helper()
	got := state(t, s)
	kit.SameCells(t, got.Cells, want.Cells)
	got.Cells = want.Cells
	kit.Equal(t, "the rest", fmt.Sprint(*got), fmt.Sprint(*want))
}

func randomEdit(t *rapid.T, s *Session) {
	r := s.World.Rule()
	soup := kit.DrawSoup(t, r.World)
	s.BeginGesture()
	switch rapid.IntRange(0, 5).Draw(t, "edit") {
	case 0:
		kit.Must(t, s.Fill(soup))
	case 1:
		kit.Must(t, s.Erase(soup.Area))
	case 2:
		kit.Must(t, s.Set(Cells{{X: soup.Area.X, Y: soup.Area.Y}: {State: 1}}))
	case 3:
		kit.Must(t, s.Shift(1, -1))
	case 4:
		next := rapid.OneOf(rapid.Custom(kit.DrawThreeState), rapid.Just(kit.Empty(t, "HighLife").Rule)).Draw(t, "rule")
		next.World = r.World
		kit.Must(t, s.SetRule(next, soup.Seed))
	case 5:
		if !r.ThreeState {
			kit.Must(t, s.SetColored(!s.World.Colored(), 0xff8000))
		}
	}
}

// live plays and edits with so small a budget that checkpoints are thinned out.
// It returns the world at each tick, after the edits made then.
func live(t *rapid.T) (*Session, []*patterns.Pattern) {
	p := kit.Empty(t, "Life:T70,50")
	p.Colored = rapid.Bool().Draw(t, "colored")
	s, err := New(engines.CPUVariants()[0], p, &patterns.Soup{Area: patterns.Centered(40, 40), Density: 0.4}, 0)
	kit.Must(t, err)
	t.Cleanup(s.Close)
	s.limit = 3*s.World.Usage().Bytes + 3
	var past []*patterns.Pattern
	for tick := range 20 {
		if tick > 0 {
			if rapid.Bool().Draw(t, "checkpoint") {
				s.spacing = 0
			}
			_, err := s.Step(1, time.Second)
			kit.Must(t, err)
			kit.Equal(t, "checkpoints are within their budget", s.bytes() <= s.limit, true)
		}
		for range rapid.SampledFrom([]int{0, 0, 1, 2}).Draw(t, "edits") {
			randomEdit(t, s)
		}
		past = append(past, state(t, s))
	}
	return s, past
}

func TestEveryMomentCanBeReachedAgain(t *testing.T) {
	kit.Property(t, 40, func(t *rapid.T) {
		s, past := live(t)
		for range 10 {
			tick := rapid.IntRange(0, len(past)-1).Draw(t, "tick")
			arrive(t, s, s.GoTo(int64(tick)))
			holds(t, s, past[tick])
		}
	})
}

func TestRedoRetracesUndo(t *testing.T) {
	kit.Property(t, 20, func(t *rapid.T) {
		s, _ := live(t)
		var undone []*patterns.Pattern
		for s.now != (moment{}) {
			undone = append(undone, state(t, s))
			arrive(t, s, s.Undo())
		}
		kit.Refuses(t, s.Undo(), "nothing to undo")
		kit.Equal(t, "unsaved edits", s.Dirty(), false)
		for i := len(undone) - 1; i >= 0; i-- {
			arrive(t, s, s.Redo())
			holds(t, s, undone[i])
		}
		kit.Refuses(t, s.Redo(), "nothing to redo")
	})
}
