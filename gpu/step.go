//go:build cgo

package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/noise"
	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/rule"
)

func (b *backend) Configure(r rule.Rule, seed uint64) {
	b.rule, b.seed, b.thresholds = r, seed, nil
	if r.ThreeState {
		for _, entry := range tile.NewThresholds(r) {
			b.thresholds = append(b.thresholds, [4]uint32{entry[0], entry[1], entry[0]>>16 | entry[1]&0xffff0000})
		}
	}
}

// Prepare runs a job with an empty window, because drivers finish compiling at
// the first dispatch.
func (b *backend) Prepare(depth int) {
	b.Step(tile.Batch{Jobs: make([]tile.Job, 1), Depth: depth, Passes: 1})
}

// stepper returns the shader for the world, its defines, and the texels across its strips.
func (b *backend) stepper(depth int) (file, defines string, texels int) {
	world := b.rule.World
	file, texels = "threestate.comp", 1
	if b.kind != tile.ThreeState {
		file, defines = "color.comp", fmt.Sprintf("#define BIRTH %d\n#define SURVIVAL %d\n", b.rule.Birth, b.rule.Survival)
	}
	if b.kind == tile.Plain {
		file, texels = "life.comp", b.shape.texels
		defines += fmt.Sprintf("#define DEPTH %d\n#define WALLS %d\n", depth, flag(world.Shape == rule.Box && depth > 1))
	}
	return file, defines + fmt.Sprintf("#define TEXELS %d\n#define RAGGED %d\n", texels, flag(world.Width%tile.Side != 0)), texels
}

func (b *backend) Step(batch tile.Batch) {
	file, defines, texels := b.stepper(batch.Depth)
	p := b.useOnTiles(file, defines, batch.Front)
	if p == nil {
		return
	}
	tallest := 1
	for i := range batch.Jobs {
		job := &batch.Jobs[i]
		job.Changed, tallest = nothing, max(tallest, int(job.Window.Y1-job.Window.Y0))
	}
	across := len(batch.Jobs) * rowTexels / texels
	rows := b.shape.rows(b.kind, batch.Depth, across)
	b.jobs.upload(gl.SHADER_STORAGE_BUFFER, 0, batch.Jobs)
	p.setInt("jobCount", len(batch.Jobs))
	p.setInt("stripRows", rows)
	if b.kind == tile.ThreeState {
		b.thresholdBlock.upload(gl.UNIFORM_BUFFER, 0, b.thresholds)
	}
	for pass := range batch.Passes {
		b.bind(batch.Front ^ pass&1)
		p.setBool("lastPass", pass == batch.Passes-1)
		if b.kind == tile.ThreeState {
			columnsKey, rowsKey := noise.DrawKeys(b.seed, batch.Generation+int64(pass))
			p.setUint("columnsKey", columnsKey)
			p.setUint("rowsKey", rowsKey)
		}
		dispatch(ceilDiv(across, b.shape.lanes), ceilDiv(tallest, rows))
	}
	b.jobs.download(batch.Jobs)
	b.check()
}
