package automaton

import (
	"image"
	"slices"
)

// Tree is a rule table as a decision tree, whose equal branches are one. It must not change.
type Tree struct {
	States int
	// Inputs are the cells that it asks for, in order, as offsets from the cell. The cell itself is one of them.
	Inputs []image.Point
	// Entries has one for each state, in each node. It is where the next node begins, or after the last input the result.
	Entries []uint32
	Root    uint32
}

// Neighbours are the inputs without the cell itself.
func (t *Tree) Neighbours() []image.Point {
	return slices.DeleteFunc(slices.Clone(t.Inputs), func(p image.Point) bool { return p == image.Point{} })
}

// Next returns a cell's next state. The neighbours are in the order of Neighbours.
func (t *Tree) Next(state uint8, neighbours []uint8) uint8 {
	at := t.Root
	for _, input := range t.Inputs {
		value := state
		if input != (image.Point{}) {
			value, neighbours = neighbours[0], neighbours[1:]
		}
		at = t.Entries[at+uint32(value)]
	}
	return uint8(at)
}

// StillStates returns a set of states among which nothing ever happens: a cell stays as it is, as long as it and all
// its neighbours are in them. They are taken from 0 upwards, which in most tables finds the wires and their insulation.
func (t *Tree) StillStates() (still []uint8) {
	for state := range t.States {
		if with := append(still, uint8(state)); t.keepsAll(with) {
			still = with
		} else if state == 0 {
			return nil
		}
	}
	return still
}

func (t *Tree) keepsAll(states []uint8) bool {
	type place struct {
		at  uint32
		own uint8
	}
	const mostWork = 1 << 18 // a larger set is not worth the wait
	places := map[place]bool{{at: t.Root}: true}
	for _, input := range t.Inputs {
		if len(places)*len(states) > mostWork {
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

// LooksOnlyAt reports whether all that matters of a neighbour is whether it is in that state, which is not 0.
func (t *Tree) LooksOnlyAt(state int) bool {
	nodes := map[uint32]bool{t.Root: true}
	for _, input := range t.Inputs {
		next := map[uint32]bool{}
		for at := range nodes {
			for value, entry := range t.Entries[at:][:t.States] {
				if input != (image.Point{}) && value != state && entry != t.Entries[at] {
					return false
				}
				next[entry] = true
			}
		}
		nodes = next
	}
	return true
}
