package machine

import "encoding/binary"

// x86Bases are AX, CX, DX, BX, SI, DI and R10, as jump_amd64.s loads them. R8 has the length.
var x86Bases = [Fixed + 1]byte{0, 1, 2, 3, 6, 7, 10}

// x86Opcode is an instruction's byte, the map that it is in, and the code of its prefix.
type x86Opcode struct{ code, page, prefix byte }

var x86Opcodes = [...]x86Opcode{
	move: {0x6f, 1, 2}, store: {0x7f, 1, 2}, // VMOVDQU
	and: {0xdb, 1, 1}, andNot: {0xdf, 1, 1}, or: {0xeb, 1, 1}, xor: {0xef, 1, 1},
	shiftUp: {0x73, 1, 1}, shiftDown: {0x73, 1, 1}, ternary: {0x25, 3, 1},
	add8: {0xfc, 1, 1}, subtract8: {0xf8, 1, 1}, equal8: {0x74, 1, 1}, greater8: {0x64, 1, 1}, shuffle8: {0x00, 2, 1},
	average8: {0xe0, 1, 1},
	add16:    {0xfd, 1, 1}, subtract16: {0xf9, 1, 1}, scale16: {0x0b, 2, 1},
	add32: {0xfe, 1, 1}, multiply32: {0x40, 2, 1},
	left16: {0x71, 1, 1}, right16: {0x71, 1, 1}, left32: {0x72, 1, 1}, right32: {0x72, 1, 1},
	left64: {0x73, 1, 1}, right64: {0x73, 1, 1},
}

func encodeX86(code []instruction, vectorBytes int) (bytes []byte) {
	for _, i := range code {
		bytes = appendX86(bytes, i, vectorBytes)
	}
	for _, base := range x86Bases[:Pointers] {
		bytes = append(bytes, 0x48, 0x83, 0xc0|base, byte(vectorBytes)) // ADD
	}
	bytes = append(bytes, 0x49, 0x83, 0xe8, byte(vectorBytes), 0x0f, 0x8f) // SUB from R8, and JG
	bytes = binary.LittleEndian.AppendUint32(bytes, uint32(-len(bytes)-4))
	return append(bytes, 0xc5, 0xf8, 0x77, 0xc3) // VZEROUPPER, RET
}

func appendX86(bytes []byte, i instruction, vectorBytes int) []byte {
	if vectorBytes < 64 || (i.operation != equal8 && i.operation != greater8) {
		return appendOpcode(bytes, x86Opcodes[i.operation], i, vectorBytes)
	}
	// AVX-512 compares into a mask register, whose bits VPMOVM2B then makes into bytes.
	const mask = 1
	spread := instruction{operation: move, out: i.out, last: mask}
	i.out = mask
	bytes = appendOpcode(bytes, x86Opcodes[i.operation], i, vectorBytes)
	return appendOpcode(bytes, x86Opcode{0x28, 2, 2}, spread, vectorBytes)
}

func appendOpcode(bytes []byte, op x86Opcode, i instruction, vectorBytes int) []byte {
	out, other, last := byte(i.out), byte(i.other), byte(i.last)
	inRegister := i.operation != store && i.last != inMemory
	if !inRegister {
		last = x86Bases[i.place.Base]
	}
	// In a shift, the result's field says which way, and the other operand's field has the result.
	switch i.operation {
	case shiftUp, left16, left32, left64:
		out, other = 6, out
	case shiftDown, right16, right32, right64:
		out, other = 2, out
	}
	if i.operation == shiftUp || i.operation == shiftDown {
		i.bits = 1
	}
	if op == x86Opcodes[left64] {
		op.prefix |= byte(vectorBytes&64) << 1 // AVX-512 wants W for lanes of 64 bits
	}
	// The prefixes hold the registers' high bits, inverted.
	high, sources := ^(out&8<<4 | last&16<<2 | last&8<<2 | out&16), ^other&15<<3|4|op.prefix
	switch {
	case vectorBytes == 64:
		bytes = append(bytes, 0x62, high&0xf0|op.page, sources, 0x40|^other&16>>1)
	case last < 8 && op.page == 1:
		bytes = append(bytes, 0xc5, high&0x80|sources)
	default:
		bytes = append(bytes, 0xc4, high&0xe0|op.page, sources)
	}
	if operands := out&7<<3 | last&7; inRegister {
		bytes = append(bytes, op.code, 0xc0|operands)
	} else {
		bytes = binary.LittleEndian.AppendUint32(append(bytes, op.code, 0x80|operands), uint32(i.place.Offset))
	}
	if i.operation == ternary {
		bytes = append(bytes, i.table)
	} else if i.operation.shifts() {
		bytes = append(bytes, i.bits)
	}
	return bytes
}
