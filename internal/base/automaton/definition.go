// Package automaton is what package rule and the engines share about states, and keep from other modules.
package automaton

import "image"

// Definition gives a rule by its states and one function, as Golly's multi-state algorithms do.
// rule.Define makes a Rule of it. It must not change afterwards.
type Definition struct {
	Family     string        // the name by which whatever cannot run the rule refuses it
	Text       string        // the rule as it is printed
	States     []State       // from the empty state 0
	Neighbours []image.Point // as offsets from the cell
	// Next returns a cell's next state, from its own and those of its neighbours in the order above.
	Next func(state uint8, neighbours []uint8) uint8

	// These say more, for the engines that are fast. At most one is set, and then Neighbours and Next are not.
	Tree   func() *Tree // of a rule table
	Ranged *Ranged      // of Larger than Life

	// Source is the whole .rule file of a table that is not built in, and Digest stands for its transitions.
	Source, Digest string
}

// State has the fields of rule.State, which explains them.
type State struct {
	Name     string
	Color    uint32
	HasColor bool
	Alive    bool
	Dying    bool
	AgesTo   uint8
}
