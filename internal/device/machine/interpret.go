package machine

import "encoding/binary"

const interpreterRegisters = 128

// vector is wide, so that choosing an instruction is a small part of running it.
type vector [WidestVector / 8]uint64

func (v *vector) load(from *[WidestVector]byte) {
	for i := range v {
		v[i] = binary.LittleEndian.Uint64(from[8*i:])
	}
}

func (v *vector) store(to *[WidestVector]byte) {
	for i := range v {
		binary.LittleEndian.PutUint64(to[8*i:], v[i])
	}
}

// interpret runs code for vectors of the widest kind.
func (l *Loop) interpret(m *Memory, length int) {
	if m.registers == nil {
		m.registers = new([interpreterRegisters]vector)
	}
	var loaded vector
	for at := 0; at < length; at += WidestVector {
		moved := [Fixed + 1]int{at, at, at, at, at}
		for n := range l.code {
			i := &l.code[n]
			out, a, b := &m.registers[i.out], &loaded, &m.registers[i.other]
			if i.operation == store {
				out.store((*[WidestVector]byte)(m.bases[i.place.Base][moved[i.place.Base]+i.place.Offset:]))
				continue
			}
			if i.last == inMemory {
				a.load((*[WidestVector]byte)(m.bases[i.place.Base][moved[i.place.Base]+i.place.Offset:]))
			} else {
				a = &m.registers[i.last]
			}
			switch i.operation {
			case move:
				*out = *a
			case and:
				out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3], a[4]&b[4], a[5]&b[5], a[6]&b[6], a[7]&b[7]
			case andNot:
				out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a[0]&^b[0], a[1]&^b[1], a[2]&^b[2], a[3]&^b[3], a[4]&^b[4], a[5]&^b[5], a[6]&^b[6], a[7]&^b[7]
			case or:
				out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3], a[4]|b[4], a[5]|b[5], a[6]|b[6], a[7]|b[7]
			case xor:
				out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a[0]^b[0], a[1]^b[1], a[2]^b[2], a[3]^b[3], a[4]^b[4], a[5]^b[5], a[6]^b[6], a[7]^b[7]
			case shiftUp:
				for lane := range out {
					out[lane] = a[lane] << 1
				}
			case shiftDown:
				for lane := range out {
					out[lane] = a[lane] >> 1
				}
			case ternary:
				out.ternary(i.table, b, a)
			default:
				*out = calculate(i.operation, b, a, i.bits)
			}
		}
	}
}

// ternary lets code for AVX-512 be checked on any processor.
func (v *vector) ternary(table uint8, b, c *vector) {
	for i := range v {
		var result uint64
		for entry := range uint64(8) {
			result |= -uint64(table>>entry&1) &^ (v[i] ^ -(entry >> 2)) &^ (b[i] ^ -(entry >> 1 & 1)) &^ (c[i] ^ -(entry & 1))
		}
		v[i] = result
	}
}

// calculate does an operation on lanes. A shift takes y.
func calculate(op operation, x, y *vector, bits uint8) (result vector) {
	width := 8
	switch op {
	case add16, subtract16, scale16, left16, right16:
		width = 16
	case add32, multiply32, left32, right32:
		width = 32
	case left64, right64:
		width = 64
	}
	mask := uint64(1)<<width - 1
	lane := func(v *vector, at int) uint64 { return v[at/64] >> (at % 64) & mask }
	for at := 0; at < 8*WidestVector; at += width {
		value := calculateLane(op, lane(x, at), lane(y, at), bits)
		if index := lane(y, at); op == shuffle8 && index < 0x80 {
			value = lane(x, at&^127+8*int(index&15))
		}
		result[at/64] |= value & mask << (at % 64)
	}
	return result
}

func calculateLane(op operation, x, y uint64, bits uint8) uint64 {
	switch op {
	case add8, add16, add32:
		return x + y
	case subtract8, subtract16:
		return x - y
	case average8:
		return (x + y + 1) / 2
	case multiply32:
		return x * y
	case scale16:
		return uint64((int32(int16(x))*int32(int16(y)) + 1<<14) >> 15)
	case left16, left32, left64:
		return y << bits
	case right16, right32, right64:
		return y >> bits
	}
	if (op == equal8 && x == y) || (op == greater8 && int8(x) > int8(y)) {
		return 0xff
	}
	return 0
}
