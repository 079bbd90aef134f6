package patterns

import (
	"fmt"
	"regexp"

	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/rule"
)

// historyMarks is about the states above 1 of a LifeHistory or LifeSuper file, which annotate a two-state pattern.
type historyMarks struct {
	inFile   bool // whether the file's rule has them
	super    bool // whether they are LifeSuper's, which no rule of lifegl's has
	dropping bool // whether only the live cells are kept
	dropped  bool // whether there were any
	boundary bool // whether any was state 6, which changes how the pattern runs
}

var historyRule = regexp.MustCompile(`(?i)^(.+?)(?:history|(super))$`)

// readableBody notes whether the file's rule has marks. If it has, and lifegl cannot run it, it
// returns the two-state rule in its place.
func (r *reader) readableBody(body string) string {
	if whole, err := rule.Parse(body); err == nil {
		r.history.inFile = whole.Family() == rule.History
		return body
	}
	m := historyRule.FindStringSubmatch(body)
	if m == nil || r.notes.extras.table != nil {
		return body
	}
	plain, err := rule.Parse(m[1])
	if newBody, _ := splitRule(r.options.Rule); newBody == "" && (err != nil || plain.States() > 2) {
		return body // it may be a table's name
	}
	r.history.inFile, r.history.super = true, m[2] != ""
	return m[1]
}

// settleHistory decides whether the marks are kept, once the rule is known.
func (r *reader) settleHistory() {
	newBody, _ := splitRule(r.options.Rule)
	if r.options.Color != nil || (!r.options.History && newBody == "") {
		r.Rule = r.Rule.WithoutHistory()
	}
	holdsMarks := r.Rule.Family() == rule.History && !r.history.super
	isTable := r.Rule.Family() == rule.Table || r.table.awaited
	r.history.dropping = r.history.inFile && !holdsMarks && !isTable
}

func (r *reader) warnOfHistory() {
	if r.history.dropped {
		r.Warn("the history marks of " + r.ruleText + " are dropped: odd states are read as alive")
	}
	if r.history.boundary {
		r.Warn("state 6 (F) kills its neighbours in " + r.ruleText +
			" and is plain dead here, so the pattern may behave differently")
	}
}

// placingBounds is the box by which a pattern is centred. It leaves out History's marks, so that the live cells
// land in the same place with them and without.
func (r *reader) placingBounds() Rect {
	if r.Rule.Family() == rule.History {
		if live := r.Cells.oddCells().Bounds(); !live.Empty() {
			return live
		}
	}
	return r.Cells.Bounds()
}

// dropMarksOutside lets a History pattern open in any world that its live cells fit.
func (r *reader) dropMarksOutside() {
	if r.Rule.Family() != rule.History || r.Cells.Bounds().CheckFit(r.Rule.World) == nil {
		return
	}
	extent, dropped := Extent(r.Rule.World), 0
	for at, cell := range r.Cells.All() {
		if cell.State%2 == 0 && !extent.Contains(at.X, at.Y) {
			r.Cells.Set(at.X, at.Y, Cell{})
			dropped++
		}
	}
	r.Warn(fmt.Sprintf("the history marks that lie outside the world are dropped (%d in all)", dropped))
}

// WithoutHistory returns the live cells of a History pattern under its two-state rule, as Cells or as a
// Tree like p's. Any other pattern is returned as it is.
func (p *Pattern) WithoutHistory() *Pattern {
	if p.Rule.Family() != rule.History {
		return p
	}
	live := *p
	live.Rule = p.Rule.WithoutHistory()
	if p.Tree != nil {
		live.Tree = newTree(p.Tree.nodes().CopyTo(quad.NewStore(1, quad.MostBytes, false)))
	}
	if p.Cells != nil {
		live.Cells = p.Cells.oddCells()
	}
	return &live
}

// withoutHistory is Pattern.WithoutHistory for a stream.
func (s *Stream) withoutHistory() *Stream {
	live := *s
	live.Pattern = *s.WithoutHistory()
	live.Bands = func(yield func(*Grid, error) bool) {
		for band, err := range s.Bands {
			if band != nil {
				band = band.oddCells()
			}
			if !yield(band, err) {
				return
			}
		}
	}
	return &live
}

// oddCells returns a grid with state 1 wherever this one has an odd state.
func (g *Grid) oddCells() *Grid {
	odd := &Grid{chunks: map[Point]*chunk{}}
	for key, c := range g.chunks {
		if c.lowest != (plane{}) {
			odd.chunks[key] = &chunk{lowest: c.lowest}
		}
	}
	return odd
}
