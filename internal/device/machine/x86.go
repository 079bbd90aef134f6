package machine

import (
	"encoding/binary"

	"github.com/lifegl/lifegl/internal/device/logic"
)

// x86Bases are AX, CX, DX, BX, SI, DI and R10, as jump_amd64.s loads them. R8 has the length.
var x86Bases = [Fixed + 1]byte{0, 1, 2, 3, 6, 7, 10}

// x86Opcode is an instruction's byte, the opcode map that it is in, and the code of its prefix.
type x86Opcode struct{ code, opcodeMap, prefix byte }

var x86Opcodes = [...]x86Opcode{
	move: {0x6f, 1, 2}, store: {0x7f, 1, 2}, ternary: {0x25, 3, 1},
	logic.And: {0xdb, 1, 1}, logic.AndNot: {0xdf, 1, 1}, logic.Or: {0xeb, 1, 1}, logic.Xor: {0xef, 1, 1},
	Add8: {0xfc, 1, 1}, Subtract8: {0xf8, 1, 1}, Deduct8: {0xd8, 1, 1}, Average8: {0xe0, 1, 1},
	Equal8: {0x74, 1, 1}, Greater8: {0x64, 1, 1}, Shuffle8: {0x00, 2, 1},
	Add16: {0xfd, 1, 1}, Subtract16: {0xf9, 1, 1}, Scale16: {0x0b, 2, 1},
	Add32: {0xfe, 1, 1}, Subtract32: {0xfa, 1, 1}, Multiply32: {0x40, 2, 1},
	Left16: {0x71, 1, 1}, Left32: {0x72, 1, 1}, Left64: {0x73, 1, 1},
	Right16: {0x71, 1, 1}, Right32: {0x72, 1, 1}, Right64: {0x73, 1, 1},
}

const avx512Bytes = 64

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
	if vectorBytes < avx512Bytes || (i.op != Equal8 && i.op != Greater8) {
		return appendOpcode(bytes, x86Opcodes[i.op], i, vectorBytes)
	}
	// AVX-512 compares into a mask register, whose bits VPMOVM2B then makes into bytes.
	const mask = 1
	maskToBytes := instruction{op: move, out: i.out, last: mask}
	i.out = mask
	bytes = appendOpcode(bytes, x86Opcodes[i.op], i, vectorBytes)
	return appendOpcode(bytes, x86Opcode{0x28, 2, 2}, maskToBytes, vectorBytes)
}

// appendOpcode encodes one instruction, with an EVEX prefix for AVX-512 and otherwise a VEX prefix.
func appendOpcode(bytes []byte, opcode x86Opcode, i instruction, vectorBytes int) []byte {
	out, other, last := byte(i.out), byte(i.other), byte(i.last)
	inRegister := i.op != store && i.last != inMemory
	if !inRegister {
		last = x86Bases[i.address.Base]
	}
	// In a shift, the result's field says which way, and the other operand's field has the result.
	if shiftsLeft(i.op) {
		out, other = 6, out
	} else if shiftsRight(i.op) {
		out, other = 2, out
	}
	// The prefixes hold the registers' high bits, inverted.
	high := ^(out&8<<4 | last&16<<2 | last&8<<2 | out&16)
	sources := ^other&15<<3 | 4 | opcode.prefix
	switch {
	case vectorBytes == avx512Bytes:
		if i.op == Left64 || i.op == Right64 {
			sources |= 0x80 // the W bit asks for lanes of 64 bits
		}
		bytes = append(bytes, 0x62, high&0xf0|opcode.opcodeMap, sources, 0x40|^other&16>>1)
	case last < 8 && opcode.opcodeMap == 1:
		bytes = append(bytes, 0xc5, high&0x80|sources)
	default:
		bytes = append(bytes, 0xc4, high&0xe0|opcode.opcodeMap, sources)
	}
	operands := out&7<<3 | last&7
	if inRegister {
		bytes = append(bytes, opcode.code, 0xc0|operands)
	} else {
		bytes = append(bytes, opcode.code, 0x80|operands)
		bytes = binary.LittleEndian.AppendUint32(bytes, uint32(i.address.Offset))
	}
	if i.op == ternary {
		bytes = append(bytes, i.truthTable)
	} else if shiftsLeft(i.op) || shiftsRight(i.op) {
		bytes = append(bytes, i.bits)
	}
	return bytes
}
