package main

import (
	"fmt"

	"github.com/lifegl/lifegl/engine/cpu/internal/circuit"
)

// hem is the twin of weave.hem.
func hem() *function {
	f := newFunction("hemNEON", "cells *byte, stride int, length int")
	first, before, left := f.param("cells"), f.param("cells"), f.param("stride")
	length := f.param("length")
	last, after := f.offsetBy(first, "ADD", length), f.offsetBy(first, "ADD", length)
	f.advance(1, left)
	f.loop("hem", left, vectorBytes, func() {
		f.advance(-vectorBytes, before, last)
		for j := range 8 {
			at := circuit.Strand(j)
			tail, head := f.load(last, at), f.load(first, at)
			f.store(f.shift("VSHL", tail, 1), before, at)
			f.store(f.shift("VUSHR", head, 1), after, at)
		}
		f.advance(vectorBytes, first, after)
	})
	return f
}

// life is the twin of lifePortable.
func life() *function {
	f := newFunction("lifeNEON", "to *byte, from *byte, stride int, length int")
	s := stepper{function: f, to: f.param("to"), from: f.param("from"), spare: f.newScalar(), alive: map[int]*vector{}}
	stride := f.param("stride")
	s.above, s.below = f.offsetBy(s.from, "SUB", stride), f.offsetBy(s.from, "ADD", stride)
	f.loop("cells", f.param("length"), vectorBytes, func() {
		circuit.Step(s)
		f.advance(vectorBytes, s.above, s.from, s.below, s.to)
	})
	return f
}

// stepper is a circuit.Stepper.
type stepper struct {
	*function
	to, from, above, below, spare scalar
	alive                         map[int]*vector // by strand, as Column loaded them
}

func (s stepper) loadStrand(base scalar, j int) *vector {
	offset := circuit.Strand(j)
	// A far offset fits in a load only if it is a whole number of vectors.
	if excess := offset % vectorBytes; excess != 0 && offset > 255 {
		s.emit(fmt.Sprintf("ADD $%d, %s, %s", excess, base, s.spare))
		base, offset = s.spare, offset-excess
	}
	return s.load(base, offset)
}

func (s stepper) Column(j int) sum {
	s.alive[j] = s.loadStrand(s.from, j)
	return s.Add3(s.loadStrand(s.above, j), s.loadStrand(s.below, j), s.alive[j])
}

func (s stepper) Life(j int, beside sum, pair circuit.Pair[*vector]) *vector {
	return circuit.Life(s, s.alive[j], beside, pair)
}

func (s stepper) Store(j int, cells *vector) { s.store(cells, s.to, circuit.Strand(j)) }
