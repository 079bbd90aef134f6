package machine

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/lifegl/lifegl/internal/device/logic"
	kit "github.com/lifegl/lifegl/internal/testkit"
)

// tangle is a body of random gates that needs more registers than any target has.
func tangle(dice *rand.Rand) *Body {
	b, signals := NewBody(), []logic.Signal{logic.False}
	for range 12 {
		signals = append(signals, b.Load(Place{Base(dice.IntN(Pointers - 1)), dice.IntN(5000) * (1 + 15*dice.IntN(2))}))
	}
	recent := 2 + dice.IntN(400)
	pick := func() logic.Signal {
		return signals[len(signals)-1-dice.IntN(min(recent, len(signals)))] ^ logic.Signal(dice.IntN(2))
	}
	for i := range 1200 {
		signals = append(signals, [3]func(x, y logic.Signal) logic.Signal{b.And, b.Xor, b.Xor}[dice.IntN(3)](pick(), pick()))
		if i%7 == 0 {
			signals = append(signals, b.Shift(logic.ShiftUp+logic.Op(dice.IntN(2)), pick()))
		}
		if i%40 == 0 {
			b.Store([]logic.Signal{pick(), pick()}, []Place{{Pointers - 1, 2000 * i / 40}, {Pointers - 1, 2000*i/40 + 1001}})
		}
	}
	return b
}

// evaluate is what a body means, a word at a time.
func evaluate(b *Body, bases [][]byte, length int) {
	for at := 0; at < length; at += 8 {
		values := make([]uint64, len(b.Gates))
		for i, g := range b.Gates {
			switch {
			case g.Op != logic.Input:
				values[i] = g.Op.Apply(values[g.A], values[g.B])
			case b.inputs[g.A].Base != scratch:
				values[i] = binary.LittleEndian.Uint64(bases[b.inputs[g.A].Base][b.inputs[g.A].Offset+at:])
			default:
				values[i] = binary.LittleEndian.Uint64(b.constants[b.inputs[g.A].Offset:])
			}
		}
		for _, g := range b.groups {
			for i, to := range g.places {
				binary.LittleEndian.PutUint64(bases[to.Base][to.Offset+at:], values[g.gates[i]])
			}
		}
	}
}

// runnable returns the targets that this processor has, and the others as far as they can be interpreted.
func runnable() map[string]Target {
	interpreted := func(t Target) Target {
		t.vectorBytes, t.encode = WidestVector, nil
		return t
	}
	targets := map[string]Target{"portable": Portable, "as AVX2": interpreted(AVX2), "as AVX-512": interpreted(AVX512), "as NEON": interpreted(NEON)}
	if cpu.X86.HasAVX2 {
		targets["AVX2"] = AVX2
	}
	if cpu.X86.HasAVX512F {
		targets["AVX-512"] = AVX512
	}
	if runtime.GOARCH == "arm64" {
		targets["NEON"] = NEON
	}
	return targets
}

func TestALoopComputesItsBody(t *testing.T) {
	for name, target := range runnable() {
		t.Run(name, func(t *testing.T) {
			for seed := range byte(20) {
				const length = 128
				source := rand.NewChaCha8([32]byte{seed})
				b, m, want := tangle(rand.New(source)), new(Memory), make([][]byte, Pointers)
				for base := range want {
					want[base] = make([]byte, 81_000)
					_, _ = source.Read(want[base]) // it cannot fail
					m.Point(Base(base), slices.Clone(want[base]))
				}
				loop := target.Compile(b)
				kit.Equal(t, "it is machine code", loop.entry != 0, target.encode != nil)
				loop.Run(m, length)
				evaluate(b, want, length)
				kit.Equal(t, fmt.Sprint("the memory is right for seed ", seed), slices.EqualFunc(m.bases[:Pointers], want, slices.Equal), true)
			}
		})
	}
}

// The bytes are what GNU as makes of the text, for processors that cannot run them.
func TestAVX512Encodings(t *testing.T) {
	for text, c := range map[string]struct {
		instruction
		want string
	}{
		"vmovdqu32 0x2bbf(%rsi),%zmm25":             {instruction{operation: move, out: 25, last: inMemory, place: Place{4, 0x2bbf}}, "62617e486f8ebf2b0000"},
		"vmovdqu32 %zmm18,%zmm9":                    {instruction{operation: move, out: 9, last: 18}, "62317e486fca"},
		"vmovdqu32 %zmm17,0x4001(%rdi)":             {instruction{operation: store, out: 17, place: Place{scratch, 0x4001}}, "62e17e487f8f01400000"},
		"vpandnd %zmm30,%zmm21,%zmm2":               {instruction{operation: andNot, out: 2, other: 21, last: 30}, "62915540dfd6"},
		"vpsllq $1,%zmm26,%zmm19":                   {instruction{operation: shiftUp, out: 19, last: 26}, "6291e54073f201"},
		"vpsrlq $1,%zmm3,%zmm12":                    {instruction{operation: shiftDown, out: 12, last: 3}, "62f19d4873d301"},
		"vpord %zmm11,%zmm12,%zmm31":                {instruction{operation: or, out: 31, other: 12, last: 11}, "62411d48ebfb"},
		"vpternlogd $0x96,0x5c1(%rcx),%zmm27,%zmm8": {instruction{operation: ternary, table: 0x96, out: 8, other: 27, last: inMemory, place: Place{1, 0x5c1}}, "627325402581c105000096"},
	} {
		kit.Equal(t, text, hex.EncodeToString(appendX86(nil, c.instruction, 64)), c.want)
	}
}
