package machine

import "github.com/lifegl/lifegl/internal/device/logic"

// These operations work on the lanes of vectors. Each name ends in the number of bits in a lane.
const (
	// Calculate takes the arithmetic, whose results wrap around.
	Add8 = logic.Ops + iota
	Subtract8
	Deduct8  // x-y of unsigned bytes, or 0 if y is greater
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
	Subtract32
	Multiply32

	// ShiftLanes takes the shifts, which bring in zeros.
	Left16
	Left32
	Left64
	Right16
	Right32
	Right64

	// Instructions have these three as well, but gates do not.
	move    // out = last
	store   // the address = out
	ternary // out = any function of the bits of out, other and last
)

func shiftsLeft(op logic.Op) bool  { return op >= Left16 && op <= Left64 }
func shiftsRight(op logic.Op) bool { return op >= Right16 && op <= Right64 }

// Calculate applies arithmetic to x and y, in that order.
func (b *Body) Calculate(op logic.Op, x, y logic.Signal) logic.Signal {
	return b.Make(logic.Gate{Op: op, A: b.gateOf(y), B: b.gateOf(x)})
}

// ShiftLanes shifts by at least one bit, and by less than a lane.
func (b *Body) ShiftLanes(op logic.Op, x logic.Signal, bits int) logic.Signal {
	if x == logic.False {
		return x
	}
	gate := b.gateOf(x)
	return b.Make(logic.Gate{Op: op, A: gate, B: gate, Bits: uint8(bits)})
}

// shuffleEntries is the size of the table that one shuffle reads.
const shuffleEntries = 16

// Lookup returns each byte's entry in each of some tables, which Tabulate has laid out.
//
// A shuffle reads only 16 entries, so Lookup shuffles each part of 16 in turn and combines the
// results by exclusive or. A part gives 0 for an index before it. For an index after it, the part
// gives the entry with the same low four bits, which Tabulate has allowed for in the later parts.
func (t Target) Lookup(b *Body, index logic.Signal, entries int, tables ...Address) []logic.Signal {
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
