package automaton

import (
	"image"
	"math/bits"
	"slices"
	"sync"
)

// Tree is a rule table as a decision tree, whose equal branches are one. It must not change.
type Tree struct {
	States int
	// Inputs are the cells that it asks for, in order, as offsets from the cell. The cell itself is one of them.
	Inputs []image.Point
	// Entries has one for each state, in each node. It is where the next node begins. After the last input it is
	// the result.
	Entries []uint32
	Root    uint32
	// MaskWords is 0, unless the tree would be too large. Entries then has a mask of so many words for each input
	// and state, with a bit for each transition that allows it. After those come the transitions' results.
	MaskWords int

	once   sync.Once
	simple *Simple
}

// Neighbours are the inputs without the cell itself.
func (t *Tree) Neighbours() []image.Point {
	return slices.DeleteFunc(slices.Clone(t.Inputs), func(p image.Point) bool { return p == image.Point{} })
}

// Next returns a cell's next state. The neighbours are in the order of Neighbours.
func (t *Tree) Next(state uint8, neighbours []uint8) uint8 {
	var values [9]uint8
	for i, input := range t.Inputs {
		values[i] = state
		if input != (image.Point{}) {
			values[i], neighbours = neighbours[0], neighbours[1:]
		}
	}
	if t.MaskWords > 0 {
		return t.FirstMatch(&values)
	}
	at := t.Root
	for _, value := range values[:len(t.Inputs)] {
		at = t.Entries[at+uint32(value)]
	}
	return uint8(at)
}

// FirstMatch is the result for the inputs' states, in a table of masks. The last transitions match anything.
func (t *Tree) FirstMatch(values *[9]uint8) uint8 {
	for word := 0; ; word++ {
		matches := ^uint32(0)
		for input := 0; input < len(t.Inputs) && matches != 0; input++ {
			matches &= t.Entries[(input*t.States+int(values[input]))*t.MaskWords+word]
		}
		if matches != 0 {
			return uint8(t.Entries[len(t.Inputs)*t.States*t.MaskWords+32*word+bits.TrailingZeros32(matches)])
		}
	}
}

// StillStates returns a set of states among which nothing ever happens: a cell stays as it is, as long as it and all
// its neighbours are in them. They are taken from 0 upwards, which in most tables finds the wires and their insulation.
func (t *Tree) StillStates() (still []uint8) {
	workLeft := 1 << 19 // a larger set is not worth the wait
	for state := range t.States {
		if with := append(still, uint8(state)); t.keepsAll(with, &workLeft) {
			still = with
		} else if state == 0 {
			return nil
		}
	}
	return still
}

func (t *Tree) keepsAll(states []uint8, workLeft *int) bool {
	if t.MaskWords > 0 { // only empty space is tried
		return len(states) == 1 && t.FirstMatch(new([9]uint8)) == 0
	}
	type place struct {
		at  uint32
		own uint8
	}
	places := map[place]bool{{at: t.Root}: true}
	for _, input := range t.Inputs {
		*workLeft -= len(places) * len(states)
		if *workLeft < 0 {
			return false
		}
		next := map[place]bool{}
		for p := range places {
			for _, state := range states {
				to := place{t.Entries[p.at+uint32(state)], p.own}
				if input == (image.Point{}) {
					to.own = state
				}
				next[to] = true
			}
		}
		places = next
	}
	for p := range places {
		if p.at != uint32(p.own) {
			return false
		}
	}
	return true
}
