package rule

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// historyStates have Golly's colours.
var historyStates = [7]State{
	{Name: "dead"},
	{Name: "alive", Color: 0x00ff00, HasColor: true, Alive: true, AgesTo: 2},
	{Name: "once alive", Color: 0x000080, HasColor: true},
	{Name: "marked, alive", Color: 0xd8ffd8, HasColor: true, Alive: true, AgesTo: 4},
	{Name: "marked, dead", Color: 0xff0000, HasColor: true},
	{Name: "alive from the start", Color: 0xffff00, HasColor: true, Alive: true, AgesTo: 4},
	{Name: "wall", Color: 0x606060, HasColor: true},
}

const markedAlive, markedDead, wall = 3, 4, 6

// WithHistory returns the History rule of a two-state rule without B0.
func (r Rule) WithHistory() (Rule, error) {
	if err := r.checkHistory(); err != nil {
		return r, fmt.Errorf("%s: %w", r.Body(), err)
	}
	r.history = true
	return r, nil
}

func (r Rule) checkHistory() error {
	if r.WithoutHistory().Family() != LifeLike || r.hasB0() {
		return errors.New("only a Life-like rule without B0 can keep a history")
	}
	return nil
}

// WithoutHistory returns the two-state rule of a History rule, and any other rule as it is.
func (r Rule) WithoutHistory() Rule {
	r.history = false
	return r
}

func (r Rule) historyText() string {
	if body := r.WithoutHistory().Body(); body != Life().Body() {
		return body + "History"
	}
	return "LifeHistory"
}

// parseHistory reports false unless the text is a rule followed by "History".
func parseHistory(f field) (r Rule, isHistory bool, err *Error) {
	front, found := strings.CutSuffix(f.text, "history")
	if !found || strings.Contains(front, "history") {
		return r, false, nil
	}
	r = Life()
	if front != "" {
		r, err = parseBody(f.upTo(len(front)).trimmed())
	}
	switch {
	case err != nil:
		return r, !err.unknownName, err
	case r.checkHistory() != nil:
		return r, true, f.unsupported("History with B0, or with a rule that is not Life-like")
	}
	r.history = true
	return r, true, nil
}

func (r Rule) nextOfHistory(state uint8, neighbours []uint8) uint8 {
	var live [8]uint8
	for i, neighbour := range neighbours {
		live[i] = neighbour & 1
	}
	lives := r.WithoutHistory().Next(state&1, live[:len(neighbours)], 0) == 1
	switch isAlive := state&1 == 1; {
	case isAlive && (!lives || slices.Contains(neighbours, wall)):
		return historyStates[state].AgesTo
	case isAlive || !lives || state == wall:
		return state
	case state == markedDead:
		return markedAlive
	}
	return 1
}

func (r Rule) explainHistory(cells [9]uint8) Explanation {
	state, besideWall := cells[middleCell], false
	for i, cell := range cells {
		besideWall = besideWall || (cell == wall && r.Neighbours()>>i&1 != 0)
		cells[i] = cell & 1
	}
	e := r.WithoutHistory().Explain(cells, 0)
	_, neighbours, _ := strings.Cut(e.Cell, ", ")
	e.Cell = r.StateName(state) + ", " + neighbours
	switch {
	case state == wall:
		return Explanation{Cell: "wall", Fate: "It never changes, and kills the live cells beside it."}
	case state&1 == 1 && besideWall:
		return Explanation{Cell: e.Cell, Fate: "It dies: it is beside a wall."}
	}
	return e
}
