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

// strandBytes is the distance between the strands of a weave.
const strandBytes = 1472

func strand(base reg.Register, j int) operand.Mem {
	// Strands -1 and 8 are strands 7 and 0, a byte before and after.
	return operand.Mem{Base: base, Disp: (j&7)*strandBytes + j>>3}
}

// hem is the twin of weave.hem.
func hem(v vectors, cells, stride, length reg.Register) {
	lowBits := v.broadcast(operand.U32(0x7f7f7f7f))
	first, last := build.GP64(), offsetBy(cells, length, build.ADDQ)
	before, after, end := build.GP64(), build.GP64(), offsetBy(cells, stride, build.ADDQ)
	build.MOVQ(cells, first)
	build.MOVQ(cells, before)
	build.MOVQ(last, after)
	build.INCQ(end)
	loop("hem", first, end, v.bytes, func() {
		build.SUBQ(operand.I8(v.bytes), before)
		build.SUBQ(operand.I8(v.bytes), last)
		for j := range 8 {
			tail, head := v.load(strand(last, j)), v.load(strand(first, j))
			build.VPADDB(tail, tail, tail)
			v.move(tail, strand(before, j))
			v.move(v.and(lowBits, v.shift(build.VPSRLQ, 1, head)), strand(after, j))
		}
		build.ADDQ(operand.I8(v.bytes), after)
	})
}

// generation is the twin of generationPortable.
func generation(v vectors, name string, anyRule bool) {
	build.TEXT(name+v.name, build.NOSPLIT, "func(to, from *byte, terms *uint64, stride, length int)")
	build.Pragma("noescape")
	to, from, stride, length := param("to"), param("from"), param("stride"), param("length")
	hem(v, from, stride, length)

	var terms operand.Mem
	if anyRule {
		terms.Base = param("terms")
	}
	above, below, end := offsetBy(from, stride, build.SUBQ), offsetBy(from, stride, build.ADDQ), offsetBy(from, length, build.ADDQ)
	column := func(j int) sum {
		return v.add3(v.load(strand(above, j)), v.load(strand(below, j)), strand(from, j))
	}
	loop("cells", from, end, v.bytes, func() {
		a, b := column(-1), column(0)
		for j := 0; j < 8; j += 2 {
			c := column(j + 1)
			var next func(j int, beside sum) reg.VecVirtual
			if anyRule {
				next = func(j int, beside sum) reg.VecVirtual { return v.anyRule(terms, strand(from, j), beside, b, c) }
			} else {
				odd, pair := v.xor(b.ones, c.ones), v.add3(v.and(b.ones, c.ones), b.twos, c.twos)
				next = func(j int, beside sum) reg.VecVirtual {
					return v.life(strand(from, j), beside, odd, pair.ones, pair.twos)
				}
			}
			v.move(next(j, a), strand(to, j))
			d := column(j + 2)
			v.move(next(j+1, d), strand(to, j+1))
			a, b = c, d
		}
		for _, pointer := range []reg.Register{above, below, to} {
			build.ADDQ(operand.I8(v.bytes), pointer)
		}
	})
	build.VZEROUPPER()
	build.RET()
}

// transpose is the twin of transposePortable.
func transpose() {
	build.TEXT("transposeAVX2", build.NOSPLIT, "func(to *byte, toStep int, from *byte, fromStep, length int)")
	build.Pragma("noescape")
	v := avx2
	to, toStep, from, fromStep := param("to"), param("toStep"), param("from"), param("fromStep")
	end := offsetBy(from, param("length"), build.ADDQ)
	masks := []reg.VecVirtual{v.broadcast(operand.U32(0x55555555)), v.broadcast(operand.U32(0x33333333)), v.broadcast(operand.U32(0x0f0f0f0f))}
	eachRun := func(first, step reg.Register, visit func(i int, at operand.Mem)) {
		at := build.GP64()
		build.MOVQ(first, at)
		for i := 0; i < 8; i += 2 {
			if i > 0 {
				build.LEAQ(operand.Mem{Base: at, Index: step, Scale: 2}, at)
			}
			visit(i, operand.Mem{Base: at})
			visit(i+1, operand.Mem{Base: at, Index: step, Scale: 1})
		}
	}
	loop("runs", from, end, v.bytes, func() {
		var runs [8]reg.VecVirtual
		eachRun(from, fromStep, func(i int, at operand.Mem) { runs[i] = v.load(at) })
		for stage, mask := range masks {
			by := 1 << stage
			for i := range runs {
				if i&by == 0 {
					flips := v.and(mask, v.xor(runs[i+by], v.shift(build.VPSRLQ, by, runs[i])))
					runs[i], runs[i+by] = v.xor(runs[i], v.shift(build.VPSLLQ, by, flips)), v.xor(runs[i+by], flips)
				}
			}
		}
		eachRun(to, toStep, func(i int, at operand.Mem) { v.move(runs[i], at) })
		build.ADDQ(operand.I8(v.bytes), to)
	})
	build.VZEROUPPER()
	build.RET()
}
