//go:build cgo

package gpu

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// method is a rule with its way of stepping: by logic alone (logic.go), with colour, by chance (random.go),
// by a table (table.go) or by sums (ranged.go).
type method interface {
	// setLimits sets how many generations its passes have, and may shorten its batches.
	setLimits(t tuning, l *tile.Limits)
	// shader chooses the kernel for passes of that many generations.
	shader(t tuning, depth int) kernelShader
	// beforeSection runs any other shaders whose results the kernel needs for some jobs.
	beforeSection(s section, bank int)
	// beforePass gives the kernel, which is in use, what it needs for a pass from that generation.
	beforePass(p *program, generation int64)
}

// methodOf is the one place where the GPU engine tells the methods apart.
func (b *backend) methodOf(r rule.Rule, seed uint64) method {
	method := tile.MethodOf(r, b.kind.Colored)
	switch method {
	case tile.Random:
		return b.newRandomMethod(r, seed)
	case tile.Tabular:
		return b.newTableMethod(r)
	case tile.Ranged:
		return b.newRangedMethod(r)
	default:
	}
	byLogic := logicMethod{logic: logic.Of(r), world: r.World, kind: b.kind}
	if method == tile.Inheriting {
		return colorMethod{logicMethod: byLogic, parents: parentDefines(r)}
	}
	return byLogic
}

// kernelShader is a kernel with its shader, and with what dispatchKernel must know of it.
type kernelShader struct {
	kernels.Kernel
	file, defines string
	wholeTiles    bool // whether a work group holds a whole tile, and so has no strips
	mostStripRows int  // the tallest strip that it can take
}

// newShader describes a shader that includes strip.glsl.
func (t tuning) newShader(file string, k kernels.Kernel, kind tile.Kind, world rule.World) kernelShader {
	k.Lanes = cmp.Or(k.Lanes, t.lanes)
	defines := tileDefines(kind, k.Lanes) + define("TEXELS", k.Width/texelCells) +
		defineFlag("RAGGED", isRagged(world)) + defineFlag("TERNARY", t.ternary)
	return kernelShader{Kernel: k, file: file, defines: defines, mostStripRows: tile.Side}
}

// isRagged reports whether some tiles are narrower than their storage.
func isRagged(world rule.World) bool { return world.Width%tile.Side != 0 }

// limitToSingleGenerations suits a method that works on single cells. That is slower than logic alone, so its
// batches are shorter too.
func limitToSingleGenerations(l *tile.Limits) {
	l.Depth = 1
	l.Batch /= 4
}

// colorMethod is a generation of logic, with a blend for each newborn.
type colorMethod struct {
	logicMethod
	parents string // the defines that blend.glsl needs
}

// parentDefines says which cells can be the parents of a newborn, and how many of them at least and at most.
func parentDefines(r rule.Rule) string {
	neighbours, counts := r.Neighbours(), logic.ParentCounts(r)
	least, most := min(bits.TrailingZeros16(counts), 8), max(bits.Len16(counts)-1, 0)
	// The rule has 3 bits for each row of neighbours, and the shader 4.
	above, beside, below := neighbours&7, neighbours>>3&7, neighbours>>6
	return define("LEAST_PARENTS", least) + define("MOST_PARENTS", most) +
		fmt.Sprintf("#define NEIGHBOURS %du\n", above|beside<<4|below<<8)
}

func (colorMethod) setLimits(_ tuning, l *tile.Limits) { limitToSingleGenerations(l) }

func (m colorMethod) shader(t tuning, _ int) kernelShader {
	shader := t.newShader("color.comp", t.kernels[tile.Inheriting], m.kind, m.world)
	shader.defines += circuitDefines(m.logic, m.kind.Planes) + m.parents
	// Even a strip of nothing but births must stay below the 65535 loop iterations at which llvmpipe
	// cuts a shader off.
	shader.mostStripRows = 32
	if shader.Group {
		shader.file = "color_group.comp"
		shader.mostStripRows = 1
	}
	return shader
}
