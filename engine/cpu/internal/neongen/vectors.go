package main

import (
	"fmt"

	"github.com/lifegl/lifegl/engine/cpu/internal/circuit"
)

const vectorBytes = 16

type sum = circuit.Sum[*vector]

// binary takes its operands in the order of Arm's manual, which Go's assembler reverses.
func (f *function) binary(operation string, a, b *vector) *vector {
	return f.compute(operation+" V{1}.B16, V{0}.B16, V{2}.B16", a, b)
}

func (f *function) And(a, b *vector) *vector { return f.binary("VAND", a, b) }
func (f *function) Or(a, b *vector) *vector  { return f.binary("VORR", a, b) }
func (f *function) Xor(a, b *vector) *vector { return f.binary("VEOR", a, b) }

// AndNot is an instruction that Go's assembler has no name for.
func (f *function) AndNot(a, b *vector) *vector {
	return f.compute("WORD $(0x4e601c00 | {1}<<16 | {0}<<5 | {2}) // VBIC V{1}.B16, V{0}.B16, V{2}.B16", a, b)
}

// choose takes the bits of set where the mask is 1, and those of unset elsewhere.
func (f *function) choose(mask, set, unset *vector) *vector {
	return f.computeOver([]string{
		"VBSL V{2}.B16, V{1}.B16, V{3}.B16",
		"VBIF V{0}.B16, V{2}.B16, V{3}.B16",
		"VBIT V{0}.B16, V{1}.B16, V{3}.B16",
	}, mask, set, unset)
}

// Add3 carries c where a and b differ, and either of them where they agree.
func (f *function) Add3(a, b, c *vector) sum {
	differ := f.Xor(a, b)
	return sum{Ones: f.Xor(differ, c), Twos: f.choose(differ, c, a)}
}

// shift shifts each byte.
func (f *function) shift(operation string, a *vector, by int) *vector {
	return f.compute(fmt.Sprintf("%s $%d, V{0}.B16, V{1}.B16", operation, by), a)
}

// insert shifts each byte of a, and fills the gap with the bits of rest that lie there.
func (f *function) insert(operation string, a *vector, by int, rest *vector) *vector {
	return f.computeOver([]string{fmt.Sprintf("%s $%d, V{1}.B16, V{2}.B16", operation, by)}, rest, a)
}

func (f *function) repeatByte(value uint8) *vector {
	return f.compute(fmt.Sprintf("VMOVI $%#02x, V{0}.B16", value))
}

func (f *function) load(base scalar, offset int) *vector {
	return f.compute(fmt.Sprintf("FMOVQ %d(%s), F{0}", offset, base))
}

func (f *function) store(v *vector, base scalar, offset int) {
	f.emit(fmt.Sprintf("FMOVQ F{0}, %d(%s)", offset, base), v)
}

func (f *function) loadTwo(base scalar) [2]*vector {
	both := [2]*vector{new(vector), new(vector)}
	f.add(instruction{text: fmt.Sprintf("FLDPQ 0(%s), (F{0}, F{1})", base), outputs: both[:]})
	return both
}

func (f *function) storeTwo(both [2]*vector, base scalar) {
	f.emit(fmt.Sprintf("FSTPQ (F{0}, F{1}), (%s)", base), both[:]...)
}
