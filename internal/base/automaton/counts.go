package automaton

import "math/bits"

// MostPlanes is how many bits a state can have.
const MostPlanes = 8

// Groups says how a rule's cells are counted. Each state from 1 has a count of its own, except that
// the dying states at the end of a Generations rule share one: to count up to 254 of them apart would
// take far longer than to step them. So group i holds state i+1, and the last group also any above that.
type Groups struct {
	Len int
	// Extra is how many states the last group holds beyond its first.
	Extra int
}

// Count is the cells of one group in some area.
type Count struct {
	Cells uint64
	// Offsets is the sum of how far each cell's state lies above the group's first. It gives their mean colour.
	Offsets uint64
}

// IndexOf returns the group of a state other than 0.
func (g Groups) IndexOf(state uint8) int { return min(int(state), g.Len) - 1 }

// Add counts the cells of a row into a Count for each group. The row has a word for each plane, and plane p
// holds bit p of the states. Only the bits that are set in columns are counted.
func (g Groups) Add(counts []Count, row []uint64, columns uint64) {
	uncounted := columns &^ inState(row, 0)
	if g.AreMany() {
		addByCells(counts, row, uncounted)
		return
	}
	for state := 1; state < g.Len && uncounted != 0; state++ {
		cells := uncounted & inState(row, state)
		counts[state-1].Cells += ones(cells)
		uncounted &^= cells
	}
	last := &counts[g.Len-1]
	last.Cells += ones(uncounted)
	if g.Extra > 0 {
		last.Offsets += sumOfStates(row, uncounted) - ones(uncounted)*uint64(g.Len)
	}
}

// AreMany reports whether it is quicker to go by the states that occur than by all the groups. Such groups
// have no Extra.
func (g Groups) AreMany() bool { return g.Len > 8 }

func addByCells(counts []Count, row []uint64, uncounted uint64) {
	for uncounted != 0 {
		x, state := bits.TrailingZeros64(uncounted), 0
		for p, plane := range row {
			state |= int(plane>>x&1) << p
		}
		cells := uncounted & inState(row, state)
		counts[state-1].Cells += ones(cells)
		uncounted &^= cells
	}
}

// inState returns the cells of a row that are in one state. The row has a word for each plane.
func inState(row []uint64, state int) uint64 {
	cells := ^uint64(0)
	for _, plane := range row {
		cells &= plane ^ uint64(state&1-1) // the plane if the state has this bit, and else its complement
		state >>= 1
	}
	return cells
}

func sumOfStates(row []uint64, cells uint64) (sum uint64) {
	for p := len(row) - 1; p >= 0; p-- {
		sum = 2*sum + ones(row[p]&cells)
	}
	return sum
}

func ones(cells uint64) uint64 { return uint64(bits.OnesCount64(cells)) }

// Sample is a whole world's cells in each group, at one generation.
type Sample struct {
	Generation int64
	Cells      []int64
	// Crossed is set, if Counting asks, from the first generation in which a red cell comes into the last column.
	Crossed bool
}

// Counting says which generations to count while stepping: Origin + k*Every, for each whole k.
type Counting struct {
	Origin, Every int64
	// Crossing asks for Sample.Crossed. It is for a finite three-state world in which every generation is
	// counted, and whose last column has no red cell yet.
	Crossing bool
	// UntilNoRed ends the step at a counted generation that has no red cell. A device that counts as it
	// steps has gone further by the time that the host hears of it.
	UntilNoRed bool
}
