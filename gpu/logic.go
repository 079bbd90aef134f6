//go:build cgo

package gpu

import (
	"fmt"
	"strings"
	"sync"

	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// logicFamily runs a rule as bitwise logic, in whichever kernel the device has.
type logicFamily struct {
	logic logic.Rule
	world rule.World
	kind  tile.Kind
	fate  func() string // defines what circuit.glsl needs
}

func newLogicFamily(r rule.Rule, kind tile.Kind) *logicFamily {
	l := logic.Of(r)
	return &logicFamily{l, r.World, kind, sync.OnceValue(func() string { return fateOf(l, kind.Planes) })}
}

// fateOf writes a circuit as statements of circuit.glsl's function.
func fateOf(r logic.Rule, planes int) string {
	if r == logic.Life {
		return ""
	}
	b, names := logic.NewBuilder(), []string{"0u"}
	input := func(name string) logic.Signal {
		names = append(names, name)
		return b.Input(len(names))
	}
	var lines [3]logic.Line
	for i, line := range []string{"above", "middle", "below"} {
		lines[i] = logic.Line{Cell: input(line + ".cell"), A: input(line + ".a"), B: input(line + ".b")}
	}
	state := make([]logic.Signal, planes)
	for p := range state {
		state[p] = input(fmt.Sprintf("state.planes[%d]", p))
	}
	next := r.Next(b, lines, state, input("odd"))

	var text strings.Builder
	for _, index := range b.Order(next...) {
		var value string
		if g := b.Gates[index]; g.Op < logic.And {
			value = names[index]
		} else {
			value = fmt.Sprintf("g%d %s g%d", g.A, [...]string{logic.And: "&", logic.AndNot: "& ~", logic.Or: "|", logic.Xor: "^"}[g.Op], g.B)
		}
		fmt.Fprintf(&text, " uint g%d = %s;", index, value)
	}
	for p, signal := range next {
		fmt.Fprintf(&text, " state.planes[%d] = %sg%d;", p, "~"[:flag(signal.Inverted())], signal.Gate())
	}
	return fmt.Sprintf("#define SUMMED %d\n#define FATE%s\n", flag(r.Summed), &text)
}

// gatesOfAShare is about twice the size of Life's circuit.
const gatesOfAShare = 40

// shares is about how many times Life's registers and code the rule needs.
func (f *logicFamily) shares(s shape) int {
	if f.logic.Summed {
		return f.kind.Planes
	}
	return max(f.kind.Planes, ceilDiv(f.logic.Gates(), gatesOfAShare)) + flag(s.ternary)
}

// fitted is the device's kernel, with as much less in each invocation as the rule needs more than Life.
func (f *logicFamily) fitted(s shape) kernels.Kernel {
	k, shares := s.kernels[tile.Logical], f.shares(s)
	if k.Group && s.fewRegisters {
		k = f.withFewRegisters(k, shares)
	}
	if f.logic.Summed && !k.Group && k.Width > kernels.Strip.Width {
		shares = ceilDiv(shares, 2) // a software renderer spills cheaply
	}
	switch {
	case shares == 1:
	case k.Group:
		k.Lanes = kernels.Group288.Lanes
	default:
		k.Depth = max(k.Depth/shares&^1, 1) // after an even depth, blinkers sleep
	}
	return k
}

// withFewRegisters replaces a group kernel that would spill in 128 registers.
// make verify-drivers checks its limits.
func (f *logicFamily) withFewRegisters(k kernels.Kernel, shares int) kernels.Kernel {
	const mostSummedShares, mostOtherShares = 4, 2
	switch {
	case shares > mostSummedShares || (shares > mostOtherShares && !f.logic.Summed):
		return kernels.Strip
	case f.world.Shape == rule.Box || f.world.Width%tile.Side != 0:
		k.Lanes = kernels.Group288.Lanes
	}
	return k
}

func (f *logicFamily) limit(s shape, l *tile.Limits) {
	k := f.fitted(s)
	l.Depth, l.AnyDepth = k.Depth, k.Group
}

func (f *logicFamily) stepper(s shape, depth int) stepper {
	k := f.fitted(s)
	st := s.newStepper("life.comp", k, f.kind, f.world)
	switch {
	case k.Group:
		st.file, st.longestStrip = "group.comp", 0
		st.defines += fmt.Sprintf("#define WALLS %d\n", flag(f.world.Shape == rule.Box))
	case k.Depth == 1 && k.Width == texelCells && f.kind.Planes > 1:
		st.file = "planes.comp"
	default:
		st.defines += fmt.Sprintf("#define DEPTH %d\n#define WALLS %d\n", depth, flag(f.world.Shape == rule.Box && depth > 1))
	}
	st.defines += f.fate()
	return st
}

func (*logicFamily) beforePass(p *program, generation int64) {
	p.setUint("firstOdd", -uint32(generation&1))
}
