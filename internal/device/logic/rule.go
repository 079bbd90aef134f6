package logic

import (
	"cmp"
	"math/bits"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/rule"
)

// Line is three cells in a row, as a circuit takes them. Under a Summed rule A and B are the
// ones and the twos of their sum, and the lines may as well be columns. Otherwise they are
// the cells to the left and to the right.
type Line struct{ Cell, A, B Signal }

// Rule is a rule as logic, for those that HasCircuit allows.
type Rule struct {
	// Summed rules look only at the middle cell and the total of all nine.
	Summed bool
	// Alternates is true if odd generations differ from even ones, as under B0.
	Alternates bool

	lives    truthTable // in an even generation
	family   rule.Family
	states   int
	walls    uint16                               // under History, the neighbours that kill if they are walls
	outcomes [automaton.MostSimpleStates][2]uint8 // of a table
}

const middle = 4

// HasCircuit reports whether a cell's fate is a function of its state and of a bit or two from each neighbour.
func HasCircuit(r rule.Rule) bool {
	family := r.Family()
	return family == rule.LifeLike || family == rule.Generations || family == rule.History || simpleTable(r) != nil
}

func simpleTable(r rule.Rule) *automaton.Simple {
	if r.Family() != rule.Table {
		return nil
	}
	return r.Definition().Tree().Simple()
}

// Of tabulates a rule.
func Of(r rule.Rule) Rule {
	simple := simpleTable(r)
	tableAt := func(generation int64) truthTable {
		if simple != nil {
			return tabulate(func(cells uint16) bool { return simple.Holds[cells] })
		}
		return tabulate(func(cells uint16) bool { return r.Lives(cells, generation) })
	}
	l := Rule{Summed: true, lives: tableAt(0), family: r.Family(), states: r.States()}
	l.Alternates = l.lives != tableAt(1)
	if simple != nil {
		l.outcomes = simple.Outcomes
	}
	if l.family == rule.History {
		l.walls = r.Neighbours()
	}
	var first [2][10]uint16 // the first cells seen with each middle and total
	for cells := range uint16(512) {
		other := &first[cells>>middle&1][bits.OnesCount16(cells)]
		*other = cmp.Or(*other, cells)
		l.Summed = l.Summed && l.lives.has(cells) == l.lives.has(*other)
	}
	return l
}

// Life is Conway's rule, for which the backends have circuits made by hand.
var Life = Of(rule.Life())

// Gates is the size of the circuit that decides whether a cell lives.
func (r Rule) Gates() int { return r.circuit().size() }

// Next builds a generation of one cell, from the lines of live cells around it and the planes of its state.
// If the rule HasWalls, those are followed by NearWall. Odd says whether the generation before is odd.
// It panics for a family that has no circuit, which callers must have refused.
func (r Rule) Next(b *Builder, lines [3]Line, state []Signal, odd Signal) []Signal {
	if !r.Alternates {
		odd = False
	}
	// Odd generations are the same rule with live and dead exchanged. Inverting both digits
	// of a sum of three does that too.
	var inputs []Signal
	for _, line := range lines {
		inputs = append(inputs, b.Xor(line.A, odd), b.Xor(line.Cell, odd), b.Xor(line.B, odd))
	}
	lives := b.Xor(r.circuit().apply(b, inputs), odd)
	switch r.family {
	case rule.LifeLike:
		return []Signal{lives}
	case rule.Generations:
		return r.age(b, state, lives)
	case rule.History:
		return remember(b, state, lives)
	case rule.Table:
		return r.lookUp(b, state, lives)
	}
	panic("logic has no circuit for the " + r.family + " family")
}

// Alive builds whether neighbours count a cell: if its state is 1, or under History if that is odd.
func (r Rule) Alive(b *Builder, state []Signal) Signal {
	if r.HasWalls() {
		return state[0]
	}
	return b.And(state[0], dying(b, state).Not())
}

func dying(b *Builder, state []Signal) (some Signal) {
	for _, plane := range state[1:] {
		some = b.Or(some, plane)
	}
	return some
}

// age is the Generations family's step. It adds 1 to the state of a cell that is born or dies or is
// dying, and takes the last state to 0.
func (r Rule) age(b *Builder, state []Signal, lives Signal) []Signal {
	carry := b.Or(dying(b, state), b.Xor(state[0], lives))
	last := True
	for p, plane := range state {
		if (r.states-1)>>p&1 != 0 {
			last = b.And(last, plane)
		}
	}
	next := make([]Signal, len(state))
	for p, plane := range state {
		next[p], carry = b.Xor(plane, carry), b.And(plane, carry)
		if r.states>>p&1 != 0 {
			next[p] = b.And(next[p], last.Not())
		}
	}
	return next
}

var circuits, _ = lru.New[truthTable, circuit](64) // it refuses only a size of 0

func (r Rule) circuit() circuit {
	c, ok := circuits.Get(r.lives)
	if !ok {
		c = r.compile()
		circuits.Add(r.lives, c)
	}
	return c
}

// effort makes the search for a circuit last some tens of milliseconds.
const effort = 3_000_000

// compile searches for the circuit. Its inputs are A, Cell and B of each line in turn, which is
// reading order unless the rule is Summed.
func (r Rule) compile() circuit {
	inputs := make([]truthTable, 9)
	for i := range inputs {
		inputs[i] = tabulate(func(cells uint16) bool {
			if !r.Summed || i == middle {
				return cells>>i&1 != 0
			}
			// The Cell of an outer line is left 0, because the caller's lines may be columns.
			sum := bits.OnesCount16(cells >> (i / 3 * 3) & 7)
			return [3]int{sum & 1, 0, sum & 2}[i%3] != 0
		})
	}
	if r.Summed {
		return smallest(r.lives, inputs, effort/6, addLines)
	}
	return smallest(r.lives, inputs, effort, r.countNeighbours, countEdgesAndCorners, func(*Builder, []Signal) {})
}

func pick(signals []Signal, indices ...int) (picked []Signal) {
	for _, i := range indices {
		picked = append(picked, signals[i])
	}
	return picked
}

// addLines adds up the sums of the three lines.
func addLines(b *Builder, in []Signal) { b.count(pick(in, 0, 3, 6), pick(in, 2, 5, 8)) }

// countNeighbours counts the cells that matter. It goes by columns, whose sums the CPU
// engine makes only once.
func (r Rule) countNeighbours(b *Builder, in []Signal) {
	var neighbours []Signal
	for _, i := range []int{0, 6, 3, 2, 8, 5, 1, 7} {
		if tabulate(func(cells uint16) bool { return r.lives.has(cells ^ 1<<i) }) != r.lives {
			neighbours = append(neighbours, in[i])
		}
	}
	if len(neighbours) > 0 {
		b.count(neighbours)
	}
}

// countEdgesAndCorners makes what tells most of Hensel's letters apart.
func countEdgesAndCorners(b *Builder, in []Signal) {
	var weights [3][]Signal
	for _, four := range [][]Signal{pick(in, 1, 7, 3, 5), pick(in, 0, 8, 2, 6)} {
		one, two := b.Add(four[0], four[1], False)
		otherOne, otherTwo := b.Add(four[2], four[3], False)
		for i, digit := range b.count([]Signal{one, otherOne}, []Signal{two, otherTwo}) {
			weights[i] = append(weights[i], digit)
		}
	}
	b.count(weights[:]...)
}
