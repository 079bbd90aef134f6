package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifegl/lifegl/engine/cpu/internal/circuit"
)

const rowBytes, haloBytes = circuit.RowBytes, circuit.HaloBytes

// gatherRows is the twin of gatherPortable.
func gatherRows() {
	build.TEXT("gatherAVX2", build.NOSPLIT, "func(to, west, own, east *byte, bytes int)")
	build.Pragma("noescape")
	to, west, own, east, bytes := param("to"), param("west"), param("own"), param("east"), param("bytes")
	at := build.GP64()
	build.XORQ(at, at)
	halo := func(from reg.Register, fromByte, toByte int) {
		cells := build.GP32()
		build.MOVWLZX(operand.Mem{Base: from, Index: at, Scale: 1, Disp: fromByte}, cells)
		build.MOVW(cells.As16(), operand.Mem{Base: to, Disp: toByte})
	}
	loop("rows", at, bytes, rowBytes, func() {
		halo(west, rowBytes-haloBytes, 0)
		avx2.move(avx2.load(operand.Mem{Base: own, Index: at, Scale: 1}), operand.Mem{Base: to, Disp: haloBytes})
		halo(east, 0, haloBytes+rowBytes)
		build.ADDQ(operand.I8(rowBytes+2*haloBytes), to)
	})
	build.VZEROUPPER()
	build.RET()
}

// scatterRows is the twin of scatterPortable.
func scatterRows() {
	build.TEXT("scatterAVX2", build.NOSPLIT, "func(to, old, from *byte, stride, bytes int, columns *uint64)")
	build.Pragma("noescape")
	v := avx2
	to, old, from, stride, bytes := param("to"), param("old"), param("from"), param("stride"), param("bytes")
	columns, at := operand.Mem{Base: param("columns")}, build.GP64()
	build.XORQ(at, at)
	mask := v.load(columns)
	changed := v.Xor(mask, mask)
	loop("rows", at, bytes, rowBytes, func() {
		before := v.load(operand.Mem{Base: old, Index: at, Scale: 1})
		flips := v.And(mask, v.Xor(operand.Mem{Base: from}, before))
		v.move(v.Xor(before, flips), operand.Mem{Base: to, Index: at, Scale: 1})
		build.VPOR(flips, changed, changed)
		build.ADDQ(stride, from)
	})
	v.move(changed, columns)
	build.VZEROUPPER()
	build.RET()
}
