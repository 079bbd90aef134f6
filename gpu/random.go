//go:build cgo

package gpu

import (
	"math/bits"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// randomMethod is the three-state rule, with a draw for each cell.
type randomMethod struct {
	kind    tile.Kind
	world   rule.World
	seed    uint64
	causes  tile.Causes
	defines string

	thresholds uint32 // the id of a buffer, without wind
	wind       uint32 // the id of a texture, with wind
}

const (
	// thresholdsBinding matches threestate.glsl, which reads them as a uniform block.
	thresholdsBinding = 0
	// chancesUnit matches the images of threestate.glsl and small_random.glsl.
	chancesUnit = 3
)

// drawDefines is what draw.glsl needs to know when it is compiled.
func drawDefines(c *tile.Chances) string {
	return define("NEIGHBOURS", bits.OnesCount16(c.Neighbours)) + defineFlag("WIND", c.Wind != nil)
}

func (b *backend) newRandomMethod(r rule.Rule, seed uint64) randomMethod {
	chances := tile.NewChances(r)
	m := randomMethod{kind: b.kind, world: r.World, seed: seed, causes: chances.Causes, defines: drawDefines(chances)}
	if !b.ready() {
		return m
	}
	if chances.Wind != nil {
		b.wind.upload(pairFormat, tile.WindColumns, tile.WindRows, unsafe.Pointer(chances.Wind))
		m.wind = b.wind.id
		return m
	}
	var entries [][4]uint32 // as the block Thresholds in threestate.glsl has them
	for _, pair := range chances.Thresholds {
		highHalves := pair[0]>>16 | pair[1]&0xffff0000
		entries = append(entries, [4]uint32{pair[0], pair[1], highHalves})
	}
	b.thresholds.upload(thresholdsBinding, entries)
	m.thresholds = b.thresholds.id
	return m
}

func (randomMethod) setLimits(_ tuning, l *tile.Limits) { limitToSingleGenerations(l) }

func (m randomMethod) shader(t tuning, _ int) kernelShader {
	shader := t.newShader("threestate_strip.comp", t.kernels[tile.Random], m.kind, m.world)
	shader.defines += m.defines
	if shader.Group {
		shader.file = "threestate.comp"
		shader.mostStripRows = tile.Side * rowTexels / shader.Lanes // so that every lane has a strip of a whole tile
	}
	return shader
}

func (randomMethod) beforeSection(section, int) {}

func (m randomMethod) beforePass(p *program, generation int64) {
	if m.wind != 0 {
		bindChances(m.wind)
	} else {
		gl.BindBufferBase(gl.UNIFORM_BUFFER, thresholdsBinding, m.thresholds)
	}
	columnsKey, rowsKey := noise.DrawKeys(m.seed, generation)
	p.setUint("columnsKey", columnsKey)
	p.setUint("rowsKey", rowsKey)
	p.setUint("causes", uint32(m.causes))
}

func bindChances(texture uint32) {
	gl.BindImageTexture(chancesUnit, texture, 0, false, 0, gl.READ_ONLY, pairFormat.internal)
}
