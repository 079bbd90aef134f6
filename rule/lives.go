package rule

import "math/bits"

// Nine cells are nine bits, in reading order.
const (
	middleCell = 4
	middle     = 1 << middleCell
	everyCell  = 1<<9 - 1
)

type neighbourhood uint8

const (
	moore     neighbourhood = iota
	hexagonal               // without the north-east and south-west corners
	vonNeumann
)

func (n neighbourhood) mask() uint16 {
	return [...]uint16{0b111_101_111, 0b110_101_011, 0b010_101_010}[n]
}

func (n neighbourhood) size() int { return bits.OnesCount16(n.mask()) }

func (n neighbourhood) suffix() string { return [...]string{"", "H", "V"}[n] }

// form is how a rule is written, and so where it keeps its conditions.
type form uint8

const (
	byCounts  form = iota // in Birth and Survival
	byLetters             // in the table, where counts would not do
	byMap                 // in the table
	byWolfram             // in the table
)

// lifeTable has a bit for each pattern of nine cells. Those that set a cell outside the neighbourhood are 0.
type lifeTable [(everyCell + 1) / 64]uint64

func (t *lifeTable) has(cells uint16) bool { return t[cells/64]>>(cells%64)&1 != 0 }

func (t *lifeTable) add(cells uint16) { t[cells/64] |= 1 << (cells % 64) }

// Neighbours says which of nine cells the middle one looks at. Bit i is cell i
// in reading order, and bit 4, the middle, is clear. NeighbourOffsets serves any range.
func (r Rule) Neighbours() uint16 { return r.neighbourhood.mask() }

// Lives reports whether the middle one of nine cells is in state 1 after the
// step from the given generation. Bit i of cells is set if cell i, in reading
// order, is in state 1. It is false unless the family is LifeLike, Generations or
// History, under which the odd states count as state 1 and walls are left out.
//
// Under Generations it applies to cells in states 0 and 1. One in state 1 that
// does not live goes to 2, and dying cells count up and then go to 0.
//
// On an unbounded world B0 is emulated, as in Golly: state 1 marks the cells
// that differ from the background, so empty space stays empty.
func (r Rule) Lives(cells uint16, generation int64) bool {
	switch {
	case !r.emulatesB0():
		return r.literally(cells)
	case r.literally(everyCell): // the background is always alive
		return !r.literally(^cells)
	case generation&1 == 0: // it is dead now and alive next
		return !r.literally(cells)
	}
	return r.literally(^cells)
}

// literally is the rule as it is written.
func (r *Rule) literally(cells uint16) bool {
	neighbours := cells & r.neighbourhood.mask()
	switch {
	case r.ThreeState:
		return false
	case r.form != byCounts:
		return r.table.has(neighbours | cells&middle)
	case cells&middle != 0:
		return r.Survival>>bits.OnesCount16(neighbours)&1 != 0
	}
	return r.Birth>>bits.OnesCount16(neighbours)&1 != 0
}

func (r *Rule) hasB0() bool { return r.literally(0) }

// emulatesB0 is false with dying states, because empty space then runs through all of them.
func (r *Rule) emulatesB0() bool { return r.hasB0() && !r.World.Finite() && r.generations <= 2 }
