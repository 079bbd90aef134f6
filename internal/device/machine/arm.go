package machine

import (
	"encoding/binary"

	"github.com/lifegl/lifegl/internal/device/logic"
)

// The bases are in R0 to R6 and the length in R7, as jump_arm64.s loads them. R8 holds a far offset.
const armLength, armOffset = 7, 8

var armOpcodes = [...]uint32{
	logic.And: 0x4e201c00, logic.AndNot: 0x4e601c00, logic.Or: 0x4ea01c00, logic.Xor: 0x6e201c00,
	Add8: 0x4e208400, Subtract8: 0x6e208400, Deduct8: 0x6e202c00, Average8: 0x6e201400,
	Equal8: 0x6e208c00, Greater8: 0x4e203400, Shuffle8: 0x4e000000,
	Add16: 0x4e608400, Subtract16: 0x6e608400, Scale16: 0x6e60b400,
	Add32: 0x4ea08400, Subtract32: 0x6ea08400, Multiply32: 0x4ea09c00,
	Left16: 0x4f105400, Left32: 0x4f205400, Left64: 0x4f405400,
	Right16: 0x6f200400, Right32: 0x6f400400, Right64: 0x6f800400,
}

// armSelect is an instruction that takes the bits of one operand where a mask is set, and those of
// another elsewhere. These are NEON's only functions of three inputs.
type armSelect struct {
	opcode    uint32
	lastFirst bool // whether last is the instruction's first source, and other its second
}

const armBSL, armBIT, armBIF = 0x6e601c00, 0x6ea01c00, 0x6ee01c00

// armSelects has the six ways to assign the operands, by truth table.
var armSelects = map[uint8]armSelect{
	outBits&otherBits | lastBits&^outBits:   {opcode: armBSL},
	outBits&lastBits | otherBits&^outBits:   {opcode: armBSL, lastFirst: true},
	lastBits&otherBits | outBits&^lastBits:  {opcode: armBIT},
	otherBits&lastBits | outBits&^otherBits: {opcode: armBIT, lastFirst: true},
	lastBits&outBits | otherBits&^lastBits:  {opcode: armBIF},
	otherBits&outBits | lastBits&^otherBits: {opcode: armBIF, lastFirst: true},
}

func isARMSelect(truthTable uint8) bool { return armSelects[truthTable].opcode != 0 }

// armCalculation encodes an instruction that touches only registers.
func armCalculation(i instruction) uint32 {
	withSources := func(opcode uint32, first, second int) uint32 { return opcode | uint32(second<<16|first<<5|i.out) }
	switch {
	case i.op == move:
		return withSources(armOpcodes[logic.Or], i.last, i.last)
	case i.op == ternary && armSelects[i.truthTable].lastFirst:
		return withSources(armSelects[i.truthTable].opcode, i.last, i.other)
	case i.op == ternary:
		return withSources(armSelects[i.truthTable].opcode, i.other, i.last)
	case shiftsLeft(i.op):
		return withSources(armOpcodes[i.op]+uint32(i.bits)<<16, i.last, 0)
	case shiftsRight(i.op):
		return withSources(armOpcodes[i.op]-uint32(i.bits)<<16, i.last, 0)
	case i.op < logic.Ops:
		return withSources(armOpcodes[i.op], i.last, i.other)
	}
	return withSources(armOpcodes[i.op], i.other, i.last)
}

func encodeARM(code []instruction, vectorBytes int) (bytes []byte) {
	emit := func(word uint32) { bytes = binary.LittleEndian.AppendUint32(bytes, word) }
	loaded := -1 // the offset that is in its register
	for _, i := range code {
		if i.op != store && i.last != inMemory {
			emit(armCalculation(i))
			continue
		}
		operands := uint32(i.address.Base)<<5 | uint32(i.out)
		if i.op == move {
			operands |= 1 << 22 // which makes STR into LDR
		}
		offset := uint32(i.address.Offset)
		if offset%16 == 0 && offset < 16<<12 {
			emit(0x3d800000 | offset/16<<10 | operands) // STR, with the offset in the instruction
			continue
		}
		if i.address.Offset != loaded {
			loaded = i.address.Offset
			emit(0xd2800000 | offset&0xffff<<5 | armOffset) // MOVZ
			if offset > 0xffff {
				emit(0xf2a00000 | offset>>16<<5 | armOffset) // MOVK
			}
		}
		emit(0x3ca06800 | armOffset<<16 | operands) // STR, with the offset in a register
	}
	step := uint32(vectorBytes) << 10
	for base := range uint32(Pointers) {
		emit(0x91000000 | step | base<<5 | base) // ADD
	}
	emit(0xf1000000 | step | armLength<<5 | armLength)  // SUBS
	emit(0x5400000c | uint32(-len(bytes)/4)&0x7ffff<<5) // BGT
	emit(0xd65f03c0)                                    // RET
	return bytes
}
