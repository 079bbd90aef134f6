package machine

import "github.com/lifegl/lifegl/internal/device/logic"

// Arithmetic is an operation on the lanes of two vectors. Its name ends in the bits of a lane.
type Arithmetic logic.Op

// Results wrap around.
const (
	Add8 Arithmetic = Arithmetic(logic.Ops) + iota
	Subtract8
	Average8 // rounded up
	Equal8   // 0xff or 0
	Greater8 // likewise, of signed bytes
	// Shuffle8 takes the byte of x that y numbers, within each 16 bytes. An index from 0x80 gives 0,
	// and one from 16 to 0x7f is not allowed.
	Shuffle8
	Add16
	Subtract16
	Scale16 // x*y/32768, rounded half up, for x and y below 32768
	Add32
	Multiply32
)

// Shift is an operation that moves the bits within each lane, and brings in zeros.
type Shift logic.Op

// The shifts.
const (
	Left16 Shift = Shift(Multiply32) + 1 + iota
	Right16
	Left32
	Right32
	Left64
	Right64
)

// Calculate applies an operation to x and y, in that order.
func (b *Body) Calculate(op Arithmetic, x, y logic.Signal) logic.Signal {
	return b.Make(logic.Gate{Op: logic.Op(op), A: b.gateOf(y), B: b.gateOf(x)})
}

// ShiftLanes shifts by at least one bit, and by less than a lane.
func (b *Body) ShiftLanes(op Shift, x logic.Signal, bits int) logic.Signal {
	if x == logic.False {
		return x
	}
	gate := b.gateOf(x)
	return b.Make(logic.Gate{Op: logic.Op(op), A: gate, B: gate, Bits: uint8(bits)})
}

// shuffleEntries is the size of the table that one shuffle reads.
const shuffleEntries = 16

// Lookup returns each byte's entry in each of some tables, which Tabulate has laid out.
//
// It shuffles each 16 entries in turn, with the index less their first. That gives 0 for an index
// before them, and otherwise looks only at the low four bits, so a table holds differences.
func (t Target) Lookup(b *Body, index logic.Signal, entries int, tables ...Place) []logic.Signal {
	found := make([]logic.Signal, len(tables))
	for part := 0; part*shuffleEntries < entries; part++ {
		within := index
		if t.wideIndices {
			within = b.And(index, b.Constant(0x8f))
		}
		for i, table := range tables {
			table.Offset += part * WidestVector
			found[i] = b.Xor(found[i], b.Calculate(Shuffle8, b.Load(table), within))
		}
		b.Compute(found...)
		index = b.Calculate(Subtract8, index, b.Constant(shuffleEntries))
	}
	return found
}

// MostEntries is the longest table for Lookup, and TableBytes is the room for it.
const (
	MostEntries = 128 + shuffleEntries
	TableBytes  = MostEntries / shuffleEntries * WidestVector
)

// Tabulate lays out a table for Lookup.
func Tabulate(entries []byte) (table [TableBytes]byte) {
	var differences [MostEntries]byte
	for index, entry := range entries {
		// An index also finds the differences of the earlier parts that begin less than 128 before it.
		for earlier := index - shuffleEntries; earlier >= 0 && index-earlier < 128; earlier -= shuffleEntries {
			entry ^= differences[earlier]
		}
		differences[index] = entry
		part := table[index/shuffleEntries*WidestVector:]
		for at := index % shuffleEntries; at < WidestVector; at += shuffleEntries {
			part[at] = entry
		}
	}
	return table
}
