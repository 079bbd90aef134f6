package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func offsetBy(base, bytes reg.Register, apply func(a, b operand.Op)) reg.Register {
	r := build.GP64()
	build.MOVQ(base, r)
	apply(bytes, r)
	return r
}

// loop runs body for at += step while at < end, at least once.
func loop(label string, at, end reg.Register, step int, body func()) {
	build.Label(label)
	body()
	build.ADDQ(operand.I8(step), at)
	build.CMPQ(at, end)
	build.JL(operand.LabelRef(label))
}

// generation is the twin of generationPortable.
func generation(v vectors, anyRule bool) {
	const params = "cells, ones, twos *byte, stride, from, to int"
	if anyRule {
		build.TEXT("anyRule"+v.name, build.NOSPLIT, "func("+params+", terms *uint64)")
	} else {
		build.TEXT("life"+v.name, build.NOSPLIT, "func("+params+")")
	}
	build.Pragma("noescape")
	cells, ones, twos := param("cells"), param("ones"), param("twos")
	stride, from, to := param("stride"), param("from"), param("to")
	build.ANDQ(operand.I8(-v.bytes), from)

	at, end := offsetBy(from, stride, build.SUBQ), offsetBy(to, stride, build.ADDQ)
	build.ANDQ(operand.I8(-v.bytes), at)
	build.ADDQ(operand.I8(v.bytes), end)
	in := func(base reg.Register) operand.Mem { return operand.Mem{Base: base, Index: at, Scale: 1} }
	loop("rowSums", at, end, v.bytes, func() {
		middle := v.load(in(cells))
		left, right := v.sides(middle, in(cells))
		sum, carry := v.add3(left, right, middle)
		v.move(sum, in(ones))
		v.move(carry, in(twos))
	})

	onesAbove, onesBelow := offsetBy(ones, stride, build.SUBQ), offsetBy(ones, stride, build.ADDQ)
	twosAbove, twosBelow := offsetBy(twos, stride, build.SUBQ), offsetBy(twos, stride, build.ADDQ)
	var terms operand.Mem
	if anyRule {
		terms.Base = param("terms")
	}
	build.MOVQ(from, at)
	loop("totals", at, to, v.bytes, func() {
		one, carry := v.add3(v.load(in(onesAbove)), v.load(in(ones)), v.load(in(onesBelow)))
		two, four := v.add3(v.load(in(twosAbove)), v.load(in(twos)), v.load(in(twosBelow)))
		if anyRule {
			v.move(v.anyRule(terms, v.load(in(cells)), one, carry, two, four), in(cells))
		} else {
			v.move(v.life(in(cells), one, carry, two, four), in(cells))
		}
	})
	build.VZEROUPPER()
	build.RET()
}
