package object

import (
	"sync"

	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Families are those whose rules a Space can step.
var Families = []rule.Family{rule.LifeLike, rule.Generations, rule.History, rule.Table, rule.LargerThanLife}

// isTabulated reports whether a cell's fate depends only on its own state, and on which of the nine cells
// around it are in state 1.
func isTabulated(r rule.Rule) bool {
	return r.Family() == rule.LifeLike || r.Family() == rule.Generations
}

// Space steps cells under a rule of one of the Families, on the plane or on a strip with one unbounded
// side. It caches the objects that it has seen, and belongs to one goroutine.
type Space struct {
	rule   rule.Rule
	extent patterns.Rect
	// reach is the greatest distance, along either axis, at which two cells share a neighbour.
	reach    int64
	unwalled *Space

	// A rule that is not tabulated is asked for each cell's fate, unless it has walls or needs a farStepper.
	tabulated       bool
	neighbours      []int // their positions in a window
	neighbourStates []uint8
	far             *farStepper

	lives          [2][512]bool // by the generation's parity, and a window's live bits
	states         [256]rule.State
	hasDyingStates bool
	// backgroundPeriod is 2 if empty space flashes, as it may under B0, and else 1.
	backgroundPeriod int64
	symmetries       func() []tile.Turn

	orbits   map[string]orbit
	apgcodes map[string][]string
	key      []byte // the buffer of shapeKey
}

// NewSpace prepares a rule. A finite world is replaced with the plane.
func NewSpace(r rule.Rule) *Space {
	if r.World.Finite() {
		r.World = rule.World{}
	}
	s := &Space{
		rule:             r,
		extent:           patterns.Extent(r.World),
		reach:            Reach * int64(r.Range()),
		hasDyingStates:   r.HasDyingStates(),
		backgroundPeriod: 1,
		symmetries:       sync.OnceValue(func() []tile.Turn { return symmetriesOf(r) }),
		orbits:           map[string]orbit{},
		apgcodes:         map[string][]string{},
	}
	s.unwalled = s
	switch {
	case r.Family() == rule.History:
		s.unwalled = NewSpace(r.WithoutHistory())
		s.findNeighbours()
	case isTabulated(r):
		s.tabulate()
	case s.reach > Reach:
		s.far = &farStepper{rule: r}
	default:
		s.findNeighbours()
	}
	return s
}

func (s *Space) findNeighbours() {
	for _, offset := range s.rule.NeighbourOffsets() {
		s.neighbours = append(s.neighbours, middle+3*offset.Y+offset.X)
	}
	s.neighbourStates = make([]uint8, len(s.neighbours))
}

func (s *Space) tabulate() {
	r := s.rule
	s.tabulated = true
	s.backgroundPeriod = backgroundPeriod(r)
	for parity := range s.lives {
		for cells := range s.lives[parity] {
			s.lives[parity][cells] = r.Lives(uint16(cells), int64(parity))
		}
	}
	for state := range r.States() {
		s.states[state] = r.State(uint8(state))
	}
}

func backgroundPeriod(r rule.Rule) int64 {
	// On an unbounded world Lives hides the background, so the question is put for a finite one.
	r.World = rule.World{Shape: rule.Torus, Width: 1, Height: 1}
	if r.Lives(0, 0) && !r.Lives(wholeWindow, 0) {
		return 2
	}
	return 1
}

// BackgroundPeriod is that of empty space. Every other period is a multiple of it.
func (s *Space) BackgroundPeriod() int64 { return s.backgroundPeriod }

// Reach is the greatest distance, along either axis, at which two cells share a neighbour.
func (s *Space) Reach() int64 { return s.reach }

// Step appends the generation after the given one to a list.
func (s *Space) Step(to, cells Cells, generation int64) Cells {
	if s.far != nil {
		return append(to, s.far.step(cells)...)
	}
	s.scan(cells, func(w *window) {
		if state := s.fate(cells, w, generation); state != 0 {
			to = append(to, Cell{w.x, w.y, state})
		}
	})
	return to
}

// fate is the next state of a window's middle.
func (s *Space) fate(cells Cells, w *window, generation int64) uint8 {
	if s.unwalled != s {
		return s.fateAmongWalls(cells, w)
	}
	if !s.tabulated {
		return s.askRule(cells, w, generation)
	}
	// Without dying states every cell ages to 0, so its own state need not be looked up.
	own := &s.states[0]
	if s.hasDyingStates && w.cells[middle] != absent {
		own = &s.states[cells[w.cells[middle]].State]
	}
	if s.lives[generation&1][w.live] && !own.Dying {
		return 1
	}
	return own.AgesTo
}

func (s *Space) askRule(cells Cells, w *window, generation int64) uint8 {
	for i, position := range s.neighbours {
		s.neighbourStates[i] = w.stateAt(cells, position)
	}
	return s.rule.Next(w.stateAt(cells, middle), s.neighbourStates, generation)
}
