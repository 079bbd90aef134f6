//go:build cgo

package gpu

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// family is a rule with its way of stepping.
type family interface {
	// limit says how deep its passes are, and how long its batches.
	limit(s shape, l *tile.Limits)
	stepper(s shape, depth int) stepper
	// beforePass sets what the stepper's program, which is in use, needs of the rule.
	beforePass(p *program, generation int64)
}

// familyOf is the one place where the GPU engine tells the families apart.
func (b *backend) familyOf(r rule.Rule, seed uint64) family {
	switch tile.FamilyOf(r, b.kind.Colored) {
	case tile.Random:
		return b.newRandomFamily(r, seed)
	case tile.Inheriting:
		return newColorFamily(r, b.kind)
	default:
		return newLogicFamily(r, b.kind)
	}
}

// stepper is the shader that steps a world.
type stepper struct {
	file, defines string
	kernels.Kernel
	longestStrip int // 0 if a work group takes a whole tile
}

// newStepper describes a shader that includes strip.glsl.
func (s shape) newStepper(file string, k kernels.Kernel, kind tile.Kind, world rule.World) stepper {
	k.Lanes = cmp.Or(k.Lanes, s.lanes)
	defines := fmt.Sprintf("#define TEXELS %d\n#define GROUP %d\n#define RAGGED %d\n#define TERNARY %d\n",
		k.Width/texelCells, flag(k.Group), flag(world.Width%tile.Side != 0), flag(s.ternary))
	return stepper{file: file, defines: tileDefines(kind, k.Lanes) + defines, Kernel: k, longestStrip: tile.Side}
}

// oneAtATime limits a family that takes cells one by one.
func oneAtATime(l *tile.Limits) { l.Depth, l.Batch = 1, l.Batch/4 }

// colorFamily is a generation of logic, with a blend for each newborn.
type colorFamily struct {
	*logicFamily
	parents string // defines what color.comp needs
}

func newColorFamily(r rule.Rule, kind tile.Kind) colorFamily {
	least, most, n := 8, 0, r.Neighbours()
	for cells := range n + 1 {
		if cells&^n == 0 && r.Lives(cells, 0) {
			least, most = min(least, bits.OnesCount16(cells)), max(most, bits.OnesCount16(cells))
		}
	}
	return colorFamily{newLogicFamily(r, kind), fmt.Sprintf("#define LEAST_PARENTS %d\n#define MOST_PARENTS %d\n#define NEIGHBOURS %du\n", least, most, n&7|n>>3&7<<4|n>>6<<8)}
}

func (colorFamily) limit(_ shape, l *tile.Limits) { oneAtATime(l) }

func (f colorFamily) stepper(s shape, _ int) stepper {
	st := s.newStepper("color.comp", s.kernels[tile.Inheriting], f.kind, f.world)
	st.defines += f.fate() + f.parents
	// A strip of nothing but births stays below the 65535 loop iterations at which llvmpipe
	// cuts a shader off.
	st.longestStrip = 32
	if st.Group {
		st.file, st.longestStrip = "color_group.comp", 1
	}
	return st
}

// randomFamily is the three-state rule.
type randomFamily struct {
	kind       tile.Kind
	world      rule.World
	seed       uint64
	causes     tile.Causes
	thresholds uint32 // a buffer
}

func (b *backend) newRandomFamily(r rule.Rule, seed uint64) randomFamily {
	var entries [][4]uint32
	chances := tile.NewChances(r)
	for _, entry := range chances.Thresholds {
		entries = append(entries, [4]uint32{entry[0], entry[1], entry[0]>>16 | entry[1]&0xffff0000})
	}
	if b.ready() {
		b.thresholds.upload(0, entries)
	}
	return randomFamily{b.kind, r.World, seed, chances.Causes, b.thresholds.id}
}

func (randomFamily) limit(_ shape, l *tile.Limits) { oneAtATime(l) }

func (f randomFamily) stepper(s shape, _ int) stepper {
	k := s.kernels[tile.Random]
	if k.Group {
		return s.newStepper("threestate.comp", k, f.kind, f.world)
	}
	return s.newStepper("threestate_strip.comp", k, f.kind, f.world)
}

func (f randomFamily) beforePass(p *program, generation int64) {
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, f.thresholds)
	columnsKey, rowsKey := noise.DrawKeys(f.seed, generation)
	p.setUint("columnsKey", columnsKey)
	p.setUint("rowsKey", rowsKey)
	p.setUint("causes", uint32(f.causes))
}
