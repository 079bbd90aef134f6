package machine

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/lifegl/lifegl/internal/device/logic"
	kit "github.com/lifegl/lifegl/internal/testkit"
)

const testBytes = 16 * WidestVector

func noise(seed byte) []byte {
	bytes := make([]byte, testBytes)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(bytes) // it cannot fail
	return bytes
}

// apply runs a function of two vectors over x and y.
func apply(target Target, x, y, fixed []byte, function func(b *Body, x, y logic.Signal) logic.Signal) []byte {
	b := NewBody()
	b.Store(function(b, b.Load(Address{Base: 0}), b.Load(Address{Base: 1})), Address{Base: 2})
	result := make([]byte, testBytes)
	var m Memory
	m.Point(0, x)
	m.Point(1, y)
	m.Point(2, result)
	m.Point(Fixed, fixed)
	target.Compile(b).Run(&m, testBytes)
	return result
}

// nativeTargets are those that can do arithmetic here. make verify-arm64 runs these tests for NEON.
func nativeTargets(t *testing.T) []Target {
	if VectorTargets() == nil {
		t.Skip("this processor has no vector target")
	}
	return VectorTargets()
}

func laneAt(bytes []byte, at, size int) uint64 {
	var lane [8]byte
	copy(lane[:size], bytes[at:])
	return binary.LittleEndian.Uint64(lane[:])
}

func TestArithmeticOnEveryLane(t *testing.T) {
	type function = func(b *Body, x, y logic.Signal) logic.Signal
	calculation := func(op logic.Op) function {
		return func(b *Body, x, y logic.Signal) logic.Signal { return b.Calculate(op, x, y) }
	}
	shift := func(op logic.Op, bits int) function {
		return func(b *Body, x, _ logic.Signal) logic.Signal { return b.ShiftLanes(op, x, bits) }
	}
	scale := func(b *Body, x, y logic.Signal) logic.Signal {
		positive := b.Constant(0xff, 0x7f)
		return b.Calculate(Scale16, b.And(x, positive), b.And(y, positive))
	}
	inverse := func(b *Body, x, y logic.Signal) logic.Signal { return b.Calculate(Subtract8, x.Not(), y) }
	mask := map[bool]uint64{true: 0xff}
	cases := map[string]struct {
		size int
		function
		want func(x, y uint64) uint64
	}{
		"add8":       {1, calculation(Add8), func(x, y uint64) uint64 { return x + y }},
		"subtract8":  {1, calculation(Subtract8), func(x, y uint64) uint64 { return x - y }},
		"deduct8":    {1, calculation(Deduct8), func(x, y uint64) uint64 { return x - min(x, y) }},
		"inverse":    {1, inverse, func(x, y uint64) uint64 { return ^x - y }},
		"average8":   {1, calculation(Average8), func(x, y uint64) uint64 { return (x + y + 1) >> 1 }},
		"left64":     {8, shift(Left64, 63), func(x, _ uint64) uint64 { return x << 63 }},
		"right64":    {8, shift(Right64, 33), func(x, _ uint64) uint64 { return x >> 33 }},
		"equal8":     {1, calculation(Equal8), func(x, y uint64) uint64 { return mask[x == y] }},
		"greater8":   {1, calculation(Greater8), func(x, y uint64) uint64 { return mask[x^0x80 > y^0x80] }},
		"add16":      {2, calculation(Add16), func(x, y uint64) uint64 { return x + y }},
		"subtract16": {2, calculation(Subtract16), func(x, y uint64) uint64 { return x - y }},
		"scale16":    {2, scale, func(x, y uint64) uint64 { return (x&0x7fff*(y&0x7fff) + 16384) / 32768 }},
		"add32":      {4, calculation(Add32), func(x, y uint64) uint64 { return x + y }},
		"subtract32": {4, calculation(Subtract32), func(x, y uint64) uint64 { return x - y }},
		"multiply32": {4, calculation(Multiply32), func(x, y uint64) uint64 { return x * y }},
		"left16":     {2, shift(Left16, 9), func(x, _ uint64) uint64 { return x << 9 }},
		"right16":    {2, shift(Right16, 3), func(x, _ uint64) uint64 { return x >> 3 }},
		"left32":     {4, shift(Left32, 31), func(x, _ uint64) uint64 { return x << 31 }},
		"right32":    {4, shift(Right32, 15), func(x, _ uint64) uint64 { return x >> 15 }},
	}
	x, y := noise(1), noise(2)
	copy(y[100:200], x[100:])
	for _, target := range nativeTargets(t) {
		for name, c := range cases {
			got := apply(target, x, y, nil, c.function)
			for at := 0; at < testBytes; at += c.size {
				want := c.want(laneAt(x, at, c.size), laneAt(y, at, c.size)) & (1<<(8*c.size) - 1)
				kit.Equal(t, name+" on "+target.Name, laneAt(got, at, c.size), want)
			}
		}
	}
}

func TestLookupFindsEveryEntry(t *testing.T) {
	for _, target := range nativeTargets(t) {
		for _, length := range []int{1, 16, 17, 63, 128, 135, MostEntries} {
			entries := noise(3)[:length]
			indices := make([]byte, testBytes)
			for i := range indices {
				indices[i] = byte(i % length)
			}
			table := Tabulate(entries)
			got := apply(target, indices, indices, table[:], func(b *Body, index, _ logic.Signal) logic.Signal {
				return target.Lookup(b, index, length, Fixed.At(0))[0]
			})
			for i, index := range indices {
				kit.Equal(t, "an entry on "+target.Name, got[i], entries[index])
			}
		}
	}
}

// The bytes are what GNU as makes of the text, for processors that cannot run them.
func TestAVX512ArithmeticEncodings(t *testing.T) {
	onRegisters := func(op logic.Op) instruction { return instruction{op: op, out: 25, other: 18, last: 11} }
	shift := func(op logic.Op) instruction { return instruction{op: op, out: 25, last: 19, bits: 7} }
	onMemory := func(op logic.Op) instruction {
		return instruction{op: op, out: 9, other: 30, last: inMemory, address: Fixed.At(0x4001)}
	}
	for _, c := range []struct {
		text string
		instruction
		want string
	}{
		{"vpaddb %zmm11,%zmm18,%zmm25", onRegisters(Add8), "62416d40fccb"},
		{"vpsubb %zmm11,%zmm18,%zmm25", onRegisters(Subtract8), "62416d40f8cb"},
		{"vpsubusb %zmm11,%zmm18,%zmm25", onRegisters(Deduct8), "62416d40d8cb"},
		{"vpshufb %zmm11,%zmm18,%zmm25", onRegisters(Shuffle8), "62426d4000cb"},
		{"vpaddw %zmm11,%zmm18,%zmm25", onRegisters(Add16), "62416d40fdcb"},
		{"vpsubw %zmm11,%zmm18,%zmm25", onRegisters(Subtract16), "62416d40f9cb"},
		{"vpmulhrsw %zmm11,%zmm18,%zmm25", onRegisters(Scale16), "62426d400bcb"},
		{"vpaddd %zmm11,%zmm18,%zmm25", onRegisters(Add32), "62416d40fecb"},
		{"vpmulld %zmm11,%zmm18,%zmm25", onRegisters(Multiply32), "62426d4040cb"},
		{"vpcmpeqb %zmm11,%zmm18,%k1; vpmovm2b %k1,%zmm25", onRegisters(Equal8), "62d16d4074cb62627e4828c9"},
		{"vpcmpgtb 0x4001(%r10),%zmm30,%k1; vpmovm2b %k1,%zmm9", onMemory(Greater8),
			"62d10d40648a0140000062727e4828c9"},
		{"vpmulld 0x4001(%r10),%zmm30,%zmm9", onMemory(Multiply32), "62520d40408a01400000"},
		{"vpavgb %zmm11,%zmm18,%zmm25", onRegisters(Average8), "62416d40e0cb"},
		{"vpsllq $7,%zmm19,%zmm25", shift(Left64), "62b1b54073f307"},
		{"vpsrlq $7,%zmm19,%zmm25", shift(Right64), "62b1b54073d307"},
		{"vpsllw $7,%zmm19,%zmm25", shift(Left16), "62b1354071f307"},
		{"vpsrlw $7,%zmm19,%zmm25", shift(Right16), "62b1354071d307"},
		{"vpslld $7,%zmm19,%zmm25", shift(Left32), "62b1354072f307"},
		{"vpsrld $7,%zmm19,%zmm25", shift(Right32), "62b1354072d307"},
	} {
		kit.Equal(t, c.text, hex.EncodeToString(appendX86(nil, c.instruction, 64)), c.want)
	}
}
