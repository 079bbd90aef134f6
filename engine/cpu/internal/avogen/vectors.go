package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vectors emits bitwise logic for one instruction set. Where a method takes an
// operand.Op, it may be in memory. No argument is overwritten.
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

func (v vectors) shift(op func(...operand.Op), by int, a reg.VecVirtual) reg.VecVirtual {
	r := v.fresh()
	op(operand.U8(by), a, r)
	return r
}

func (v vectors) broadcast(value operand.Op) reg.VecVirtual {
	scalar, lane, vector := build.GP32(), build.XMM(), v.fresh()
	build.MOVL(value, scalar)
	build.VMOVD(scalar, lane)
	build.VPBROADCASTD(lane, vector)
	return vector
}

func (v vectors) and(a operand.Op, b reg.VecVirtual) reg.VecVirtual {
	if v == avx512 {
		return v.binary(func(a, b, result operand.Op) { build.VPANDQ(a, b, result) }, a, b)
	}
	return v.binary(build.VPAND, a, b)
}

func (v vectors) or(a operand.Op, b reg.VecVirtual) reg.VecVirtual {
	if v == avx512 {
		return v.binary(func(a, b, result operand.Op) { build.VPORQ(a, b, result) }, a, b)
	}
	return v.binary(build.VPOR, a, b)
}

func (v vectors) xor(a operand.Op, b reg.VecVirtual) reg.VecVirtual {
	if v == avx512 {
		return v.binary(func(a, b, result operand.Op) { build.VPXORQ(a, b, result) }, a, b)
	}
	return v.binary(build.VPXOR, a, b)
}

// ternary works on a copy of a, which costs the processor next to nothing.
func ternary(table uint8, a operand.Op, b reg.VecVirtual, c operand.Op) reg.VecVirtual {
	result := avx512.load(a)
	build.VPTERNLOGQ(operand.U8(table), c, b, result)
	return result
}

// sum is a number from 0 to 3 for each cell.
type sum struct{ ones, twos reg.VecVirtual }

func (v vectors) add3(a, b reg.VecVirtual, c operand.Op) sum {
	if v == avx512 {
		ones := ternary(ternA^ternB^ternC, c, a, b)
		return sum{ones, ternary(ternA&ternB|(ternA^ternB)&^ternC, a, b, ones)}
	}
	half := v.xor(a, b)
	return sum{v.xor(c, half), v.or(v.and(a, b), v.and(c, half))}
}

// xorAnd is a ^ b&c.
func (v vectors) xorAnd(a operand.Op, b reg.VecVirtual, c operand.Op) reg.VecVirtual {
	if v == avx512 {
		return ternary(ternA^ternB&ternC, a, b, c)
	}
	return v.xor(a, v.and(c, b))
}

func (v vectors) life(alive operand.Op, beside sum, odd, two, four reg.VecVirtual) reg.VecVirtual {
	up := v.or(beside.ones, odd)
	if v == avx512 {
		may := ternary(ternA|(ternB^ternC), alive, beside.ones, odd)
		return ternary(ternA&ternB&^ternC, may, ternary(ternA^(ternB|ternC), four, beside.twos, up), ternary(ternA^ternB^ternC, up, beside.twos, two))
	}
	fits := v.and(v.or(alive, v.xor(beside.ones, odd)), v.xor(four, v.or(beside.twos, up)))
	return v.binary(build.VPANDN, fits, v.xor(up, v.xor(beside.twos, two)))
}

func (v vectors) anyRule(terms operand.Mem, cell operand.Op, a, b, c sum) reg.VecVirtual {
	low, high := v.add3(a.ones, b.ones, c.ones), v.add3(a.twos, b.twos, c.twos)
	both := v.and(low.twos, high.ones)
	one, two, four, eight := low.ones, v.xor(low.twos, high.ones), v.xor(high.twos, both), v.and(high.twos, both)
	const termBytes = 64
	alive := v.load(cell)
	leaf := func(i int) reg.VecVirtual {
		return v.xorAnd(terms.Offset(i*termBytes), alive, terms.Offset((i+1)*termBytes))
	}
	pair := func(i int) reg.VecVirtual { return v.xorAnd(leaf(i), one, leaf(i+2)) }
	below8 := v.xorAnd(v.xorAnd(pair(0), two, pair(4)), four, v.xorAnd(pair(8), two, pair(12)))
	return v.xorAnd(below8, eight, pair(16))
}
