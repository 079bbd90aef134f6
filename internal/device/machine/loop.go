// Package machine turns a circuit into a loop over vectors of cells, at run time: machine
// code for AVX2, AVX-512 or NEON, and for other processors steps that Go interprets.
package machine

import (
	"math/bits"
	"runtime"
)

// Base is one of the pointers of a loop.
type Base int

// Pointers is how many of them move on by a vector in each turn.
const Pointers = 5

// These two stay where they are.
const (
	// scratch begins with the loop's constants, and then holds what does not fit in the registers.
	scratch Base = Pointers + iota
	// Fixed is for the caller's tables.
	Fixed
)

// WidestVector is the most bytes in a vector of any target.
const WidestVector = 64

// Place is a vector in memory.
type Place struct {
	Base   Base
	Offset int
}

// Target is an instruction set.
type Target struct {
	Name                   string
	vectorBytes, registers int
	ternary                bool // whether any logic of three inputs is one instruction
	memoryOperands         bool
	wideIndices            bool // whether a shuffle looks at all the bits of an index
	encode                 func(code []instruction, vectorBytes int) []byte
}

// The targets. Compile needs one that this processor has.
var (
	AVX2   = Target{Name: "AVX2", vectorBytes: 32, registers: 16, memoryOperands: true, encode: encodeX86}
	AVX512 = Target{
		Name: "AVX-512", vectorBytes: 64, registers: 32, memoryOperands: true, ternary: true, encode: encodeX86,
	}
	NEON     = Target{Name: "NEON", vectorBytes: 16, registers: 32, wideIndices: true, encode: encodeARM}
	Portable = Target{
		Name: "portable", vectorBytes: WidestVector, registers: interpreterRegisters, memoryOperands: true,
	}
)

// VectorBytes is how far a loop's pointers move in a turn.
func (t Target) VectorBytes() int { return t.vectorBytes }

// Loop is a compiled body. Threads may share it.
type Loop struct {
	code         []instruction
	constants    []byte
	vectorBytes  int
	scratchBytes int
	entry        uintptr // of its machine code, or 0
}

// Compile makes the loop. Where the system forbids new machine code, it is interpreted.
func (t Target) Compile(b *Body) *Loop {
	l := t.allocate(b)
	if t.encode == nil {
		return l
	}
	entry, release, err := makeExecutable(t.encode(l.code, t.vectorBytes))
	if err != nil {
		return Portable.Compile(b)
	}
	l.entry = entry
	runtime.AddCleanup(l, func(release func()) { release() }, release)
	return l
}

// Interpreted reports whether the loop has no machine code, and so is far slower.
func (l *Loop) Interpreted() bool { return l.entry == 0 }

// Memory is one thread's pointers for a loop.
type Memory struct {
	bases     [Fixed + 1][]byte // the assembly knows where these lie
	last      *Loop             // whose constants the scratch holds
	registers *[interpreterRegisters]vector
}

// Point sets a pointer.
func (m *Memory) Point(base Base, at []byte) { m.bases[base] = at }

// Run takes turns until the pointers have moved by length, rounded up to at most 64 bytes.
// Nothing checks that the places lie within what they point at.
func (l *Loop) Run(m *Memory, length int) {
	if m.last != l {
		if len(m.bases[scratch]) < l.scratchBytes {
			m.bases[scratch] = make([]byte, 1<<bits.Len(uint(l.scratchBytes))) // such a size is aligned
		}
		copy(m.bases[scratch], l.constants)
		m.last = l
	}
	if l.Interpreted() {
		l.interpret(m, length)
		return
	}
	jump(l.entry, &m.bases[0], length)
	runtime.KeepAlive(l)
}
