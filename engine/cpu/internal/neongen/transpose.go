package main

import (
	"fmt"

	"github.com/lifegl/lifegl/engine/cpu/internal/circuit"
)

// transpose is the twin of transposePortable.
func transpose() *function {
	f := newFunction("transposeNEON", "to *byte, toStep int, from *byte, fromStep int, length int")
	to, toStep, from, fromStep := f.param("to"), f.param("toStep"), f.param("from"), f.param("fromStep")
	masks := []*vector{f.repeatByte(circuit.SwapMasks[0]), f.repeatByte(circuit.SwapMasks[1])}
	swap := func(stage int, a, b *vector) (*vector, *vector) {
		by := 1 << stage
		if by == 4 { // halves of bytes need no mask
			return f.insert("VSLI", b, by, a), f.insert("VSRI", a, by, b)
		}
		up, down := f.shift("VSHL", b, by), f.shift("VUSHR", a, by)
		return f.choose(masks[stage], a, up), f.choose(masks[stage], down, b)
	}
	at := f.newScalar()
	f.loop("runs", f.param("length"), vectorBytes, func() {
		var runs [8]*vector
		f.emit(fmt.Sprintf("MOVD %s, %s", from, at))
		for i := range runs {
			runs[i] = f.compute(fmt.Sprintf("VLD1.P (%s)(%s), [V{0}.B16]", at, fromStep))
		}
		circuit.Transpose(&runs, swap)
		f.emit(fmt.Sprintf("MOVD %s, %s", to, at))
		for _, run := range runs {
			f.emit(fmt.Sprintf("VST1.P [V{0}.B16], (%s)(%s)", at, toStep), run)
		}
		f.advance(vectorBytes, from, to)
	})
	return f
}
