package machine

import (
	"slices"

	"github.com/lifegl/lifegl/internal/device/logic"
)

// inMemory stands for a register where the operand is at the instruction's address.
const inMemory = -1

// instruction computes a gate, with A in last and B in other. So AndNot is last &^ other, and
// Subtract8 is other - last, which is the order of the operands on x86.
type instruction struct {
	op               logic.Op
	truthTable       uint8 // of a ternary
	bits             uint8 // of a shift
	out, other, last int   // registers; last may be inMemory, except in a shift
	address          Address
}

// value is a gate's result while registers are given out.
type value struct {
	uses     []int    // the steps still to come that read it
	register int      // or inMemory
	address  *Address // of its copy in memory, if it has one
}

// allocator gives registers to values. When none is free, it takes that of the value which
// is needed last.
type allocator struct {
	Target
	*Loop
	body    *Body
	values  []value   // by gate
	holders []*value  // by register
	spare   []Address // room in the scratch that is free again
}

func (t Target) allocate(b *Body) *Loop {
	a := &allocator{
		Target:  t,
		Loop:    &Loop{constants: b.constants, scratchBytes: len(b.constants)},
		body:    b,
		values:  make([]value, len(b.Gates)),
		holders: make([]*value, t.registers),
	}
	for i, g := range b.Gates {
		a.values[i].register = inMemory
		if g.Op == logic.Input {
			a.values[i].address = &b.inputs[g.A]
		}
	}
	steps := b.schedule(t)
	for i, s := range steps {
		for _, operand := range s.operands {
			a.values[operand].uses = append(a.values[operand].uses, i)
		}
	}
	for _, s := range steps {
		g := b.Gates[s.gate]
		switch {
		case s.store != nil:
			a.emit(instruction{op: store, out: a.fetch(s.operands[0], s), address: *s.store})
			a.finish(s)
		case shiftsLeft(g.Op) || shiftsRight(g.Op):
			a.assign(s, instruction{op: g.Op, bits: g.Bits, last: a.fetch(g.A, s)})
		case slices.Equal(s.operands, ownOperands(g)):
			a.binary(s, g)
		default:
			a.ternary(s)
		}
	}
	return a.Loop
}

func (a *allocator) emit(i instruction) { a.code = append(a.code, i) }

// vacant returns a free register. If it must free one, it takes none of the step's operands'.
func (a *allocator) vacant(s step) int {
	if free := slices.Index(a.holders, nil); free >= 0 {
		return free
	}
	var neededLast *value
	for _, v := range a.holders {
		inUse := slices.ContainsFunc(s.operands, func(operand int) bool { return v == &a.values[operand] })
		if !inUse && (neededLast == nil || v.uses[0] > neededLast.uses[0]) {
			neededLast = v
		}
	}
	return a.spill(neededLast)
}

// spill moves a value to memory, and returns the register that it had.
func (a *allocator) spill(v *value) int {
	register := v.register
	if v.address == nil {
		if len(a.spare) == 0 {
			a.spare = append(a.spare, scratch.At(a.scratchBytes))
			a.scratchBytes += a.vectorBytes
		}
		v.address = new(a.spare[len(a.spare)-1])
		a.spare = a.spare[:len(a.spare)-1]
		a.emit(instruction{op: store, out: register, address: *v.address})
	}
	v.register = inMemory
	a.holders[register] = nil
	return register
}

func (a *allocator) hold(gate, register int) {
	a.values[gate].register = register
	a.holders[register] = &a.values[gate]
}

// fetch puts an operand in a register.
func (a *allocator) fetch(gate int, s step) int {
	v := &a.values[gate]
	if v.register == inMemory {
		a.hold(gate, a.vacant(s))
		a.emit(instruction{op: move, out: v.register, last: inMemory, address: *v.address})
	}
	return v.register
}

// neededAgainSoon reports whether an operand is worth a register after this step.
func (a *allocator) neededAgainSoon(gate int) bool {
	const soon = 8 // steps
	uses := a.values[gate].uses
	return len(uses) > 1 && uses[1]-uses[0] <= soon
}

// staysInMemory reports whether an operand is better read where it is than fetched.
func (a *allocator) staysInMemory(gate int) bool {
	return a.memoryOperands && a.values[gate].register == inMemory && !a.neededAgainSoon(gate)
}

// withOperands returns an instruction that reads two gates, and fetches those that it needs in registers.
func (a *allocator) withOperands(op logic.Op, other, last int, s step) instruction {
	i := instruction{op: op, other: a.fetch(other, s), last: inMemory}
	if a.staysInMemory(last) {
		i.address = *a.values[last].address
	} else {
		i.last = a.fetch(last, s)
	}
	return i
}

// finish frees what the step was the last to use.
func (a *allocator) finish(s step) {
	for _, operand := range s.operands {
		v := &a.values[operand]
		v.uses = v.uses[1:]
		if len(v.uses) > 0 {
			continue
		}
		if v.register != inMemory {
			a.holders[v.register] = nil
		}
		if v.address != nil && a.body.Gates[operand].Op != logic.Input {
			a.spare = append(a.spare, *v.address)
		}
	}
}

var orderMatters = []logic.Op{logic.AndNot, Subtract8, Deduct8, Greater8, Shuffle8, Subtract16, Subtract32}

func (a *allocator) binary(s step, g logic.Gate) {
	last, other := g.A, g.B
	if !slices.Contains(orderMatters, g.Op) && a.staysInMemory(other) {
		last, other = other, last
	}
	a.assign(s, a.withOperands(g.Op, other, last, s))
}

// assign gives the result of a step's one instruction a register.
func (a *allocator) assign(s step, i instruction) {
	if a.freedBy(s) < 0 {
		// Spill now. After finish, the spill could overwrite an operand that lies in the scratch.
		a.vacant(s)
	}
	a.finish(s)
	i.out = a.vacant(s)
	a.hold(s.gate, i.out)
	a.emit(i)
}

// freedBy returns the index of an operand whose register is free after the step, or -1.
func (a *allocator) freedBy(s step) int {
	return slices.IndexFunc(s.operands, func(gate int) bool {
		return len(a.values[gate].uses) == 1 && a.values[gate].register != inMemory
	})
}

// ternary emits an instruction of three operands, which overwrites the first. If every operand is
// needed again, it works on a copy.
func (a *allocator) ternary(s step) {
	order := slices.Clone(s.operands)
	freed := a.freedBy(s)
	if freed > 0 {
		order[0], order[freed] = order[freed], order[0]
	}
	for len(order) < 3 {
		order = append(order, order[len(order)-1])
	}
	if a.staysInMemory(order[1]) {
		order[1], order[2] = order[2], order[1]
	}
	i := a.withOperands(ternary, order[1], order[2], s)
	i.truthTable = a.body.truthTable(s.gate, order)
	if a.neededAgainSoon(order[0]) {
		a.fetch(order[0], s) // copying a register is cheaper than loading twice
	}
	first := &a.values[order[0]]
	i.out = first.register
	if freed < 0 {
		i.out = a.vacant(s)
		copied := instruction{op: move, out: i.out, last: first.register}
		if first.register == inMemory {
			copied.address = *first.address
		}
		a.emit(copied)
	}
	a.finish(s)
	a.hold(s.gate, i.out)
	a.emit(i)
}
