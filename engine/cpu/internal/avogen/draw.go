package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifegl/lifegl/engine/cpu/internal/circuit"
)

// drawRow is the twin of drawPortable.
func drawRow() {
	build.TEXT("drawRowAVX2", build.NOSPLIT, "func(blue, red *byte, bytes int, indices *byte, keys *uint32, rowKey uint32, thresholds *uint32)")
	build.Pragma("noescape")
	blue, red, bytes := param("blue"), param("red"), param("bytes")
	indices, keys, thresholds := param("indices"), param("keys"), param("thresholds")
	rowKey := avx2.broadcast(build.Load(build.Param("rowKey"), build.GP32()))
	firstFactor, secondFactor := avx2.broadcast(operand.U32(circuit.FirstMixFactor)), avx2.broadcast(operand.U32(circuit.SecondMixFactor))

	at := build.GP64()
	build.XORQ(at, at)
	// Plain loads beat VPGATHER on most processors, and fetch both thresholds at once.
	entries := func(cells [4]int) reg.VecVirtual {
		var all reg.VecVirtual
		for lane, cell := range cells {
			index, entry := build.GP64(), build.YMM()
			build.MOVBQZX(operand.Mem{Base: indices, Index: at, Scale: 8, Disp: cell}, index)
			build.VPBROADCASTQ(operand.Mem{Base: thresholds, Index: index, Scale: 8}, entry)
			if lane > 0 {
				build.VPBLENDD(operand.U8(3<<(2*lane)), entry, all, entry)
			}
			all = entry
		}
		return all
	}
	loop("eightCells", at, bytes, 1, func() {
		draws := build.YMM()
		build.VPADDD(operand.Mem{Base: keys}, rowKey, draws)
		build.ADDQ(operand.I8(32), keys)
		xorShift(draws, 16)
		build.VPMULLD(firstFactor, draws, draws)
		xorShift(draws, 15)
		build.VPMULLD(secondFactor, draws, draws)
		xorShift(draws, 16)
		build.VPSRLD(operand.U8(1), draws, draws)

		a, b := entries([4]int{0, 1, 4, 5}), entries([4]int{2, 3, 6, 7})
		below := func(shuffle uint8) reg.GPVirtual {
			difference, signs := build.YMM(), build.GP32()
			build.VSHUFPS(operand.U8(shuffle), b, a, difference)
			build.VPSUBD(difference, draws, difference)
			build.VMOVMSKPS(difference, signs)
			return signs
		}
		empty, notRed := below(0b10_00_10_00), below(0b11_01_11_01)
		build.XORL(notRed, empty)
		build.NOTL(notRed)
		build.MOVB(empty.As8(), operand.Mem{Base: blue, Index: at, Scale: 1})
		build.MOVB(notRed.As8(), operand.Mem{Base: red, Index: at, Scale: 1})
	})
	build.VZEROUPPER()
	build.RET()
}

func xorShift(v reg.VecVirtual, bits uint8) {
	shifted := build.YMM()
	build.VPSRLD(operand.U8(bits), v, shifted)
	build.VPXOR(shifted, v, v)
}
