package rule

// This file writes the tables that are built in. Their states are numbered as in Golly, so that its patterns run.

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/ruletable"
)

// builtIn compiles the table only when it is needed.
func builtIn(name string, n neighbourhood, states []automaton.State, table func() string) Rule {
	tree := sync.OnceValue(func() *automaton.Tree {
		tree, _ := ruletable.Read(table()) // the tests have read them all
		return tree
	})
	d := &automaton.Definition{Family: string(Table), Text: name, States: states, Tree: tree}
	return Rule{definition: d, neighbourhood: n}
}

func colored(name string, color uint32) automaton.State {
	return automaton.State{Name: name, Color: color, HasColor: true, Alive: true}
}

// tableWriter gives each list of states in a transition a variable of its own.
type tableWriter struct{ text strings.Builder }

func newTable(states int, neighborhood, symmetries string) *tableWriter {
	w := new(tableWriter)
	fmt.Fprintf(&w.text, "n_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, neighborhood, symmetries)
	return w
}

func (w *tableWriter) add(own int, neighbours [][]int, result int) {
	line := fmt.Sprint(own)
	for i, states := range neighbours {
		fmt.Fprintf(&w.text, "var n%d={%s}\n", i, strings.Trim(fmt.Sprint(states), "[]"))
		line += fmt.Sprint(",n", i)
	}
	fmt.Fprintf(&w.text, "%s,%d\n", line, result)
}

// allBut lists the states below a number, with some left out.
func allBut(states int, others ...int) (rest []int) {
	for state := range states {
		if !slices.Contains(others, state) {
			rest = append(rest, state)
		}
	}
	return rest
}

// wireWorld is Brian Silverman's. A wire becomes a head beside one head or two.
func wireWorld() Rule {
	const head, tail, wire = 1, 2, 3
	states := []automaton.State{
		{Name: "empty"},
		colored("electron head", 0x0080ff), colored("electron tail", 0xb8c4d8), colored("wire", 0xff8000),
	}
	return builtIn("WireWorld", moore, states, func() string {
		w := newTable(len(states), "Moore", "permute")
		anything := slices.Repeat([][]int{allBut(len(states))}, 8)
		w.add(head, anything, tail)
		w.add(tail, anything, wire)
		w.add(wire, append(slices.Repeat([][]int{allBut(len(states), head)}, 6), anything[0], []int{head}), head)
		return w.text.String()
	})
}

// langtonsAnt is Christopher Langton's. An ant turns right on a clear square and left on a painted one, flips the
// square, and steps on. Ants that would meet vanish.
func langtonsAnt() Rule {
	states := []automaton.State{{Name: "clear"}, {Name: "painted", Alive: true}}
	for _, square := range []string{"clear", "painted"} {
		for _, way := range []string{"north", "east", "south", "west"} {
			states = append(states, colored("ant on "+square+", facing "+way, 0xff5047))
		}
	}
	ant := func(square, way int) int { return 2 + 4*square + way%4 }
	return builtIn("Langtons-Ant", vonNeumann, states, func() string {
		// The neighbours go clockwise from the north, and an ant that comes from one heads the opposite way.
		coming, notComing := make([][]int, 4), make([][]int, 4)
		for side := range 4 {
			coming[side] = []int{ant(0, side+1), ant(1, side+3)}
			notComing[side] = allBut(len(states), coming[side]...)
		}
		w := newTable(len(states), "vonNeumann", "none")
		for own, square := range []int{0, 1, 1, 1, 1, 1, 0, 0, 0, 0} {
			for side := range 4 {
				w.add(own, withOne(notComing, side, coming[side]), ant(square, side+2))
			}
			w.add(own, slices.Repeat([][]int{allBut(len(states))}, 4), square)
		}
		return w.text.String()
	})
}

func withOne(neighbours [][]int, side int, states []int) [][]int {
	neighbours = slices.Clone(neighbours)
	neighbours[side] = states
	return neighbours
}
