package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifegl/lifegl/engine/cpu/internal/circuit"
)

// stepper is a circuit.Stepper that takes a rule as its polynomial.
type stepper struct {
	vectors
	to, from, above, below reg.Register
	terms                  operand.Mem
}

func (s stepper) Column(j int) sum {
	return s.Add3(s.load(strand(s.above, j)), s.load(strand(s.below, j)), strand(s.from, j))
}

func (s stepper) Life(j int, beside sum, pair circuit.Pair[operand.Op]) operand.Op {
	var alive operand.Op = strand(s.from, j)
	if s.vectors != avx512 {
		return circuit.Life(s, alive, beside, pair)
	}
	up := s.Or(beside.Ones, pair.Odd)
	may := ternary(ternA|(ternB^ternC), alive, beside.Ones, pair.Odd)
	return ternary(ternA&ternB&^ternC, may, ternary(ternA^(ternB|ternC), pair.Four, beside.Twos, up), ternary(ternA^ternB^ternC, up, beside.Twos, pair.Two))
}

func (s stepper) Leaves(j int) func(total int) operand.Op {
	const termBytes = 64
	alive := s.load(strand(s.from, j))
	return func(total int) operand.Op {
		return s.xorAnd(s.terms.Offset(2*total*termBytes), alive, s.terms.Offset((2*total+1)*termBytes))
	}
}

func (s stepper) Branch(bit, low, high operand.Op) operand.Op { return s.xorAnd(low, bit, high) }

func (s stepper) Store(j int, cells operand.Op) { s.move(cells, strand(s.to, j)) }
