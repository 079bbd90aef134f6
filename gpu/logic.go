//go:build cgo

package gpu

import (
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// logicMethod runs a rule as bitwise logic, for many generations in a pass.
type logicMethod struct {
	logic logic.Rule
	world rule.World
	kind  tile.Kind
}

// gatesPerSize is the gates that add 1 to a rule's size. Life's circuit has about half as many.
const gatesPerSize = 40

// size is about how many times as many registers and instructions the rule needs as Life does.
func (m logicMethod) size(t tuning) int {
	if m.logic.Summed {
		return m.kind.Planes
	}
	return max(m.kind.Planes, ceilDiv(m.logic.Gates(), gatesPerSize)) + oneIf(t.ternary)
}

// kernel adapts the device's kernel, which is made for Life, to the rule. A larger rule would run out
// of registers, so each invocation gets fewer rows in a group kernel, or fewer generations in a strip kernel.
func (m logicMethod) kernel(t tuning) kernels.Kernel {
	k := t.kernels[tile.Logical]
	size := m.size(t)
	if k.Group && m.logic.HasWalls() {
		k = kernels.Strip // a group's lanes hand each other only their live cells
	}
	if k.Group && t.fewRegisters {
		k = m.withFewRegisters(k, size)
	}
	if m.logic.Summed && !k.Group && k.Width > kernels.Strip.Width {
		size = ceilDiv(size, 2) // wide strips are for a software renderer, which spills cheaply
	}
	switch {
	case size == 1: // the kernel suits it as it is
	case k.Group:
		k.Lanes = kernels.Group288.Lanes // one row for each invocation
	default:
		// Round down to an even depth. After that a blinker is as it was, so its tile can sleep.
		k.Depth = max((k.Depth/size)&^1, 1)
	}
	return k
}

// These are the largest sizes that a group kernel fits in 128 registers: of a summed rule, which needs only
// the number of live neighbours, and of any other.
const mostSummedSize, mostOtherSize = 4, 2

// withFewRegisters replaces a group kernel that would spill in 128 registers.
// make verify-drivers checks its limits.
func (m logicMethod) withFewRegisters(k kernels.Kernel, size int) kernels.Kernel {
	switch {
	case size > mostSummedSize || (size > mostOtherSize && !m.logic.Summed):
		return kernels.Strip
	case m.world.Shape == rule.Box || isRagged(m.world): // their masks take more registers
		k.Lanes = kernels.Group288.Lanes
	}
	return k
}

func (m logicMethod) setLimits(t tuning, l *tile.Limits) {
	k := m.kernel(t)
	l.Depth = k.Depth
	l.AnyDepth = k.Group // a strip kernel must be compiled anew for each depth
}

func (m logicMethod) shader(t tuning, depth int) kernelShader {
	shader := t.newShader("life.comp", m.kernel(t), m.kind, m.world)
	walls := m.world.Shape == rule.Box
	switch {
	case shader.Group:
		shader.file = "group.comp"
		shader.wholeTiles = true
		shader.defines += defineFlag("WALLS", walls)
	case shader.Depth == 1 && shader.Width == texelCells && m.kind.Planes > 1:
		shader.file = "planes.comp" // there are too many planes for life.comp
	default:
		// Cells that are born beyond a wall are never stored, so they matter only to a second generation.
		shader.defines += define("DEPTH", depth) + defineFlag("WALLS", walls && depth > 1)
	}
	shader.defines += circuitDefines(m.logic, m.kind.Planes)
	return shader
}

func (logicMethod) beforePass(p *program, generation int64) {
	p.setUint("firstOdd", -uint32(generation&1)) // all ones in an odd generation, and else 0
}

func (logicMethod) beforeSection(section, int) {}
