package cpu

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/internal/device/tile"
	kit "github.com/lifegl/lifegl/internal/testkit"
)

// Each vector kernel must do what its portable twin does. Both write over the
// same noise, and all of it is compared, so a stray store shows too.

// dice are seeded, so that every run tries the same cases.
type dice struct{ *rand.Rand }

func (d dice) between(least, most int) int { return least + d.IntN(most-least+1) }

func (d dice) fill(room []byte) []byte {
	for at := 0; at < len(room); at += 8 {
		copy(room[at:], binary.LittleEndian.AppendUint64(nil, d.Uint64()))
	}
	return room
}

func (d dice) noise(n int) []byte { return d.fill(make([]byte, n)) }

func (d dice) twins(n int) (got, want []byte) {
	got = d.noise(n)
	return got, bytes.Clone(got)
}

func onVectorSets(t *testing.T, cases int, check func(*testing.T, *kernelSet, dice)) {
	sets := kernelSets()
	if len(sets) == 1 {
		t.Skip("this processor has only the portable kernels")
	}
	for _, set := range sets[:len(sets)-1] {
		t.Run(set.name, func(t *testing.T) {
			d := dice{rand.New(rand.NewPCG(1, 2))}
			for range cases {
				check(t, set, d)
			}
		})
	}
}

func sameBytes(t *testing.T, what string, got, want []byte) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("%s: byte %d is %08b, want %08b", what, i, got[i], want[i])
		}
	}
}

func TestTransposeMatchesPortable(t *testing.T) {
	onVectorSets(t, 50, func(t *testing.T, k *kernelSet, d dice) {
		length := k.vectorBytes * d.between(1, longestStrand/k.vectorBytes)
		toStep, fromStep := d.between(length, strandBytes), d.between(length, strandBytes)
		from := d.noise(8 * strandBytes)
		got, want := d.twins(8 * strandBytes)
		k.transpose(got[3:], toStep, from[5:], fromStep, length)
		portable.transpose(want[3:], toStep, from[5:], fromStep, length)
		sameBytes(t, fmt.Sprintf("length %d, steps %d and %d", length, fromStep, toStep), got, want)
	})
}

func TestGatherMatchesPortable(t *testing.T) {
	onVectorSets(t, 50, func(t *testing.T, k *kernelSet, d dice) {
		rows := d.between(1, tile.Side)
		west, own, east := d.noise(rows*rowBytes), d.noise(rows*rowBytes), d.noise(rows*rowBytes)
		got, want := d.twins(sheetBytes)
		k.gather(got[margin:], west, own, east, rows)
		portable.gather(want[margin:], west, own, east, rows)
		sameBytes(t, fmt.Sprint(rows, " rows"), got, want)
	})
}

func TestScatterMatchesPortable(t *testing.T) {
	onVectorSets(t, 50, func(t *testing.T, k *kernelSet, d dice) {
		// In a few rows, not every column changes.
		rows, stride := 1+d.IntN(1<<d.IntN(9)), d.between(1, sheetColumns/8)
		// No mask is empty, because the portable kernel leaves such a word unwritten.
		columns := [tile.Words]uint64{d.Uint64() | 1, d.Uint64() | 1, d.Uint64() | 1, d.Uint64() | 1}
		old, from := d.noise(planeBytes), d.noise(sheetBytes)
		got, want := d.twins(planeBytes + rowBytes)
		what := fmt.Sprintf("%d rows of stride %d", rows, stride)
		kit.Equal(t, what, k.scatter(got, old, from, stride, rows, columns), portable.scatter(want, old, from, stride, rows, columns))
		sameBytes(t, what, got, want)
	})
}

func TestLifeMatchesPortable(t *testing.T) {
	onVectorSets(t, 200, func(t *testing.T, k *kernelSet, d dice) {
		stride := d.between(1, sheetColumns/8)
		length := k.vectorBytes * d.between(stride/k.vectorBytes+1, longestStrand/k.vectorBytes)
		var from, got weave
		d.fill(from[:])
		d.fill(got[:])
		fromTwin, want := from, got
		k.hem(&from, stride, length)
		k.life(&got, &from, stride, length)
		portable.hem(&fromTwin, stride, length)
		portable.life(&want, &fromTwin, stride, length)
		sameBytes(t, fmt.Sprintf("stride %d, length %d", stride, length), got[:], want[:])
	})
}

func TestEnvironmentHoldsKernelsBack(t *testing.T) {
	kernels := func(setting string) string {
		t.Setenv("LIFEGL_CPU", setting)
		name := New().Name()
		return name[strings.LastIndexByte(name, ' ')+1:]
	}
	kit.Equal(t, "kernels when held back", kernels("portable"), "portable")
	fastest := kernelSets()[0].name
	if runtime.GOARCH == "arm64" {
		fastest = "NEON"
	}
	kit.Equal(t, "kernels by default", kernels(""), fastest)
}
