package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vectors emits bitwise logic for one instruction set. Where a method takes an
// operand.Op, it may be in memory. Register arguments may be overwritten.
type vectors struct {
	name  string
	bytes int
}

var (
	avx2   = vectors{"AVX2", 32}
	avx512 = vectors{"AVX512", 64}
)

// The inputs of VPTERNLOG as truth tables: destination, register, last operand.
const ternA, ternB, ternC = 0xf0, 0xcc, 0xaa

func (v vectors) fresh() reg.VecVirtual {
	if v == avx512 {
		return build.ZMM()
	}
	return build.YMM()
}

func (v vectors) move(from, to operand.Op) {
	if v == avx512 {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (v vectors) load(from operand.Op) reg.VecVirtual {
	r := v.fresh()
	v.move(from, r)
	return r
}

func (v vectors) binary(op func(a, b, result operand.Op), a operand.Op, b reg.VecVirtual) reg.VecVirtual {
	r := v.fresh()
	op(a, b, r)
	return r
}

func ternary(table uint8, a, b reg.VecVirtual, c operand.Op) reg.VecVirtual {
	build.VPTERNLOGQ(operand.U8(table), c, b, a)
	return a
}

func (v vectors) add3(a, b, c reg.VecVirtual) (sum, carry reg.VecVirtual) {
	if v == avx512 {
		sum = ternary(ternA^ternB^ternC, a, b, c)
		return sum, ternary(ternA&ternB|(ternA^ternB)&^ternC, b, c, sum)
	}
	half := v.binary(build.VPXOR, a, b)
	return v.binary(build.VPXOR, half, c), v.binary(build.VPOR, v.binary(build.VPAND, a, b), v.binary(build.VPAND, half, c))
}

// xorAnd is a ^ b&c. It keeps b.
func (v vectors) xorAnd(a operand.Op, b reg.VecVirtual, c operand.Op) reg.VecVirtual {
	if v == avx512 {
		return ternary(ternA^ternB&ternC, v.load(a), b, c)
	}
	return v.binary(build.VPXOR, a, v.binary(build.VPAND, c, b))
}

// sides returns the left and right neighbours of the cells loaded from at.
func (v vectors) sides(cells reg.VecVirtual, at operand.Mem) (left, right reg.VecVirtual) {
	left, right = v.fresh(), v.fresh()
	if v == avx512 {
		build.VPSHLDQ(operand.U8(1), at.Offset(-8), cells, left)
		build.VPSHRDQ(operand.U8(1), at.Offset(8), cells, right)
		return left, right
	}
	before, after := v.load(at.Offset(-8)), v.load(at.Offset(8))
	build.VPADDQ(cells, cells, left)
	build.VPSRLQ(operand.U8(63), before, before)
	build.VPSRLQ(operand.U8(1), cells, right)
	build.VPSLLQ(operand.U8(63), after, after)
	return v.binary(build.VPOR, before, left), v.binary(build.VPOR, after, right)
}

func (v vectors) life(alive operand.Op, one, carry, two, four reg.VecVirtual) reg.VecVirtual {
	if v == avx512 {
		odd := ternary(ternA^ternB^ternC, two, one, carry)
		fits := ternary(ternA^(ternB|ternC), four, one, carry)
		return ternary(ternA&^ternB, ternary(ternA&(ternB|ternC), fits, one, alive), odd, odd)
	}
	odd := v.binary(build.VPXOR, one, v.binary(build.VPXOR, carry, two))
	fits := v.binary(build.VPXOR, four, v.binary(build.VPOR, one, carry))
	return v.binary(build.VPANDN, v.binary(build.VPAND, fits, v.binary(build.VPOR, alive, one)), odd)
}

func (v vectors) anyRule(terms operand.Mem, alive, one, carry, twos, fours reg.VecVirtual) reg.VecVirtual {
	and, xor := build.VPAND, build.VPXOR
	if v == avx512 {
		and = func(a, b, result operand.Op) { build.VPANDQ(a, b, result) }
		xor = func(a, b, result operand.Op) { build.VPXORQ(a, b, result) }
	}
	both := v.binary(and, carry, twos)
	two, four, eight := v.binary(xor, carry, twos), v.binary(xor, fours, both), v.binary(and, fours, both)
	const termBytes = 64
	leaf := func(i int) reg.VecVirtual {
		return v.xorAnd(terms.Offset(i*termBytes), alive, terms.Offset((i+1)*termBytes))
	}
	pair := func(i int) reg.VecVirtual { return v.xorAnd(leaf(i), one, leaf(i+2)) }
	below8 := v.xorAnd(v.xorAnd(pair(0), two, pair(4)), four, v.xorAnd(pair(8), two, pair(12)))
	return v.xorAnd(below8, eight, pair(16))
}
