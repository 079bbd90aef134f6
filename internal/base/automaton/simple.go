package automaton

import "image"

// MostSimpleStates keeps the circuit of a Simple table small.
const MostSimpleStates = 8

// Simple is a table, such as WireWorld, under which a cell has two outcomes. Which it takes depends only
// on which of the nine cells are in state 1. A circuit runs that many times faster than a Tree.
type Simple struct {
	// Holds is by a bit for each of the nine, in reading order.
	Holds [512]bool
	// Outcomes has each state's next, where Holds is false and where it is true.
	Outcomes [MostSimpleStates][2]uint8
}

// Simple returns the table in that form, or nil if it has none. With two states, Holds is the next state.
func (t *Tree) Simple() *Simple {
	t.once.Do(func() {
		if t.States <= MostSimpleStates && t.MaskWords == 0 && t.looksOnlyAtState1() {
			t.simple = t.simplified()
		}
	})
	return t.simple
}

func (t *Tree) looksOnlyAtState1() bool {
	nodes := map[uint32]bool{t.Root: true}
	for _, input := range t.Inputs {
		next := map[uint32]bool{}
		for at := range nodes {
			for state, entry := range t.Entries[at:][:t.States] {
				if input != (image.Point{}) && state != 1 && entry != t.Entries[at] {
					return false
				}
				next[entry] = true
			}
		}
		nodes = next
	}
	return true
}

const middleBit = 1 << 4

// nextAmong returns a state's next, when the neighbours that have a bit are in state 1.
func (t *Tree) nextAmong(state uint8, cells int) uint8 {
	var neighbours []uint8
	for _, offset := range t.Neighbours() {
		neighbours = append(neighbours, uint8(cells>>(4+3*offset.Y+offset.X)&1))
	}
	return t.Next(state, neighbours)
}

func (t *Tree) simplified() *Simple {
	s := new(Simple)
	for state := range uint8(t.States) {
		s.Outcomes[state] = [2]uint8{t.nextAmong(state, 0), t.nextAmong(state, 0)}
		if t.States == 2 {
			s.Outcomes[state] = [2]uint8{0, 1}
		}
		t.eachCase(state, func(cells int, next uint8) {
			if next != s.Outcomes[state][0] {
				s.Holds[cells], s.Outcomes[state][1] = true, next
			}
		})
	}
	// That holds only if no state has a third outcome, and if all but state 1 decide alike.
	isRight := true
	for state := range uint8(t.States) {
		t.eachCase(state, func(cells int, next uint8) {
			outcome := s.Outcomes[state][0]
			if s.Holds[cells] {
				outcome = s.Outcomes[state][1]
			}
			isRight = isRight && outcome == next
		})
	}
	if !isRight {
		return nil
	}
	return s
}

// eachCase gives each way for nine cells to be in state 1 with that state in the middle, and its next state.
func (t *Tree) eachCase(state uint8, do func(cells int, next uint8)) {
	for cells := range 512 {
		if (cells&middleBit != 0) == (state == 1) {
			do(cells, t.nextAmong(state, cells))
		}
	}
}
