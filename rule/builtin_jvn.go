package rule

// This file is John von Neumann's rule, from his Theory of Self-Reproducing Automata.

import (
	"slices"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// Each kind of transmission state has four, which point east, north, west and south. Those four come again excited.
const (
	jvnStates                  = 29
	firstSensitised            = 1
	ordinary, special, excited = 9, 17, 4
	// A confluent state adds 2 if it is excited now, and 1 if it will be next.
	confluent = 25
)

// sensitisedTo has what each sensitised state becomes without a signal, and with one.
var sensitisedTo = [8][2]int{
	{2, 3}, {4, 5}, {6, 7}, {8, ordinary + 2}, {ordinary + 3, special},
	{special + 1, special + 2}, {special + 3, confluent}, {ordinary, ordinary + 1},
}

func jvn29() Rule {
	states := []automaton.State{{Name: "ground"}}
	for i, bits := range []string{"", " 0", " 1", " 00", " 01", " 10", " 11", " 000"} {
		states = append(states, colored("sensitised"+bits, 0xff7020+0x1000*uint32(i)))
	}
	kinds := []string{"ordinary", "excited ordinary", "special", "excited special"}
	for i, color := range []uint32{0x6a6aff, 0x24c824, 0xe83838, 0xd060ff} {
		for _, way := range []string{"east", "north", "west", "south"} {
			states = append(states, colored(kinds[i]+", "+way, color))
		}
	}
	states = append(states, colored("confluent 00", 0xd8c040), colored("confluent 01", 0xff9040),
		colored("confluent 10", 0x30d0d0), colored("confluent 11", 0x80e8a0))
	return builtIn("JvN29", vonNeumann, states, jvnTable)
}

// jvnInward is the way that points at a cell from each of its neighbours, clockwise from the north.
var jvnInward = [4]int{3, 2, 1, 0}

// jvnWriter lists each state's transitions, from the most urgent.
type jvnWriter struct {
	*tableWriter
	anything [][]int
}

// ifFed adds a transition for each side on which a state of one of the kinds points in.
func (w jvnWriter) ifFed(own, result int, kinds ...int) {
	for side, way := range jvnInward {
		for _, kind := range kinds {
			w.add(own, withOne(w.anything, side, []int{kind + way}), result)
		}
	}
}

func jvnTable() string {
	w := jvnWriter{newTable(jvnStates, "vonNeumann", "none"), slices.Repeat([][]int{allBut(jvnStates)}, 4)}
	w.ifFed(0, firstSensitised, ordinary+excited, special+excited)
	for i, next := range sensitisedTo {
		w.ifFed(firstSensitised+i, next[1], ordinary+excited, special+excited)
		w.add(firstSensitised+i, w.anything, next[0])
	}
	for state := range 8 {
		w.addTransmission(ordinary+state, ordinary, special)
		w.addTransmission(special+state, special, ordinary)
	}
	for state := range 4 {
		w.ifFed(confluent+state, 0, special+excited)
		// It fires two steps after all the ordinary states that point at it have.
		calm := confluent + state%2*2
		w.ifFed(confluent+state, calm, ordinary)
		w.ifFed(confluent+state, calm+1, ordinary+excited)
		w.add(confluent+state, w.anything, calm)
	}
	return w.text.String()
}

// addTransmission is for a state that the other kind destroys, and that takes signals from all sides but its front.
func (w jvnWriter) addTransmission(own, kind, other int) {
	way := (own - kind) % 4
	w.ifFed(own, 0, other+excited)
	for side, inward := range jvnInward {
		if inward != (way+2)%4 {
			sources := []int{kind + excited + inward, confluent + 2, confluent + 3}
			w.add(own, withOne(w.anything, side, sources), kind+excited+way)
		}
	}
	w.add(own, w.anything, kind+way)
}
