package cpu

import (
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// kernelSet is the inner loops for one instruction set.
type kernelSet struct {
	name        string
	vectorBytes int // lengths are multiples of this
	transpose   func(to []byte, toStep int, from []byte, fromStep, length int)
	// gather copies whole rows with both halos, as every tile of a dense world needs.
	gather func(to, west, own, east []byte, rows int)
	// scatter writes rows of old with the marked columns replaced, and returns those that changed.
	scatter func(to, old, from []byte, stride, rows int, columns [tile.Words]uint64) [tile.Words]uint64
	// hem readies a weave of rows of that stride for a generation.
	hem func(cells *weave, stride, length int)
	// life steps it into another by Conway's rule. Other rules are compiled for the target.
	life   func(to, from *weave, stride, length int)
	target machine.Target
}

var portable = &kernelSet{
	name: "portable", vectorBytes: 8, transpose: transposePortable, gather: gatherPortable, scatter: scatterPortable,
	hem: (*weave).hem, life: lifePortable, target: machine.Portable,
}

// add3 is a full adder on 64 cells at once.
func add3(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// sum is a number from 0 to 3 for each of 64 cells.
type sum struct{ ones, twos uint64 }

// column counts the live cells among those at an offset and a stride before and after.
func (w *weave) column(at, stride int) sum {
	ones, twos := add3(load(w[:], at-stride), load(w[:], at), load(w[:], at+stride))
	return sum{ones, twos}
}

// life is Conway's rule for a cell whose 3x3 total is that of a column beside it,
// plus odd + 2*two + 4*four. Half of that total, rounded up, must be 2, and the
// total odd or the cell alive.
func life(alive uint64, beside sum, odd, two, four uint64) uint64 {
	up := beside.ones | odd
	return (beside.ones ^ odd | alive) & (four ^ (beside.twos | up)) &^ (beside.twos ^ up ^ two)
}

func lifePortable(to, from *weave, stride, length int) {
	for first := selvage; first < selvage+length; first += 8 {
		// Strands -1 and 8 are strands 7 and 0, a byte before and after.
		a, b := from.column(first+7*strandBytes-1, stride), from.column(first, stride)
		// The strands go in pairs, which share the sum of their two columns.
		for left := first; left < len(from); left += 2 * strandBytes {
			right, beyond := left+strandBytes, left+2*strandBytes
			if beyond >= len(from) {
				beyond = first + 1
			}
			c, d := from.column(right, stride), from.column(beyond, stride)
			two, four := add3(b.twos, c.twos, b.ones&c.ones)
			store(to[:], left, life(load(from[:], left), a, b.ones^c.ones, two, four))
			store(to[:], right, life(load(from[:], right), d, b.ones^c.ones, two, four))
			a, b = c, d
		}
	}
}
