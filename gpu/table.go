//go:build cgo

package gpu

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// tableMethod walks down a rule table's decision tree for each cell.
type tableMethod struct {
	kind    tile.Kind
	world   rule.World
	tree    *automaton.Tree
	fills   bool
	texture uint32
}

// These match table.comp.
const entriesUnit, entriesInARow = 3, 4096

// mostSoftwareMaskWords keeps a row of a strip below llvmpipe's limit on loops.
const mostSoftwareMaskWords = 400

// singleStrip is the shape of the kernels that have no other.
var singleStrip = kernels.Kernel{Depth: 1, Width: texelCells}

func (b *backend) newTableMethod(r rule.Rule) tableMethod {
	m := tableMethod{kind: b.kind, world: r.World, tree: r.Definition().Tree(), fills: r.FillsEmptySpace()}
	if b.software && m.tree.MaskWords > mostSoftwareMaskWords {
		const format = "the table %s has too many transitions for a software renderer"
		b.fail(remedy.CPUEngine.For(fmt.Errorf(format, r.Body())))
	}
	if b.ready() {
		rows := ceilDiv(len(m.tree.Entries), entriesInARow)
		entries := make([]uint32, rows*entriesInARow)
		copy(entries, m.tree.Entries)
		b.table.upload(wordFormat, entriesInARow, rows, unsafe.Pointer(&entries[0]))
		m.texture = b.table.id
	}
	return m
}

func (tableMethod) setLimits(_ tuning, l *tile.Limits) { limitToSingleGenerations(l) }
func (tableMethod) beforeSection(section, int)         {}

func (m tableMethod) shader(t tuning, _ int) kernelShader {
	shader := t.newShader("table.comp", singleStrip, m.kind, m.world)
	shader.defines += define("INPUT_COUNT", len(m.tree.Inputs)) + defineFlag("MASKS", m.tree.MaskWords > 0)
	shader.defines += "#define INPUTS"
	for i, input := range m.tree.Inputs {
		shader.defines += fmt.Sprintf(" LOOK(%d, %s, %d)", i, lineNames[input.Y+1], input.X)
	}
	shader.defines += "\n"
	shader.mostStripRows = 4 // which keeps it below llvmpipe's limit on loops, even if none is unrolled
	if m.tree.MaskWords > 0 {
		shader.mostStripRows = 1
	}
	return shader
}

func (m tableMethod) beforePass(p *program, _ int64) {
	gl.BindImageTexture(entriesUnit, m.texture, 0, false, 0, gl.READ_ONLY, wordFormat.internal)
	p.setUint("root", m.tree.Root)
	p.setUint("states", uint32(m.tree.States))
	p.setUint("maskWords", uint32(m.tree.MaskWords))
	p.setUint("fills", -uint32(oneIf(m.fills)))
}
