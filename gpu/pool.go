//go:build cgo

package gpu

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/memory"
	"github.com/lifegl/lifegl/internal/tile"
)

// These match shaders/tiles.glsl.
const (
	texelCells  = 128
	rowTexels   = tile.Side / texelCells
	acrossShift = 4
	tilesAcross = 1 << acrossShift
	// 64 rows of tiles are the 16384 texels that OpenGL guarantees.
	downShift = 6
)

// stack is an array texture of tiles.
type stack struct {
	id        uint32
	format    format
	tileWidth int // in texels
	across    int // tiles in a row
	layers    int
}

// pool is the textures that hold a world: two copies of the cells, then any colours.
type pool struct {
	*context
	kind        tile.Kind
	stacks      []stack
	layerShift  int // a layer holds 1 << layerShift tiles
	mostSlots   int
	framebuffer uint32
}

// newPool uses the smallest layers that can reach the budget, so that rounding
// up to whole layers wastes little.
func newPool(d *Device, kind tile.Kind, slots int) pool {
	cells := stack{format: cellFormat, tileWidth: rowTexels * kind.Planes(), across: tilesAcross}
	p := pool{context: d.context, kind: kind, stacks: []stack{cells, cells}, layerShift: acrossShift}
	largest, largestLayerShift := int64(kind.Planes()*tile.Side*tile.Side/8), acrossShift+downShift
	if kind == tile.Colored {
		p.stacks = append(p.stacks, stack{format: wordFormat, tileWidth: tile.Side, across: 1})
		largest, largestLayerShift = int64(unsafe.Sizeof(tile.Colors{})), downShift
	}
	slots = int(min(int64(slots), d.limits.textureBytes/largest))
	for d.limits.layers<<p.layerShift < slots && p.layerShift < largestLayerShift {
		p.layerShift++
	}
	p.mostSlots = min(slots, d.limits.layers<<p.layerShift)
	gl.GenFramebuffers(1, &p.framebuffer)
	return p
}

func (p *pool) Grow(slots int) error {
	if p.check(); p.failure != nil {
		return p.failure
	}
	layers := ceilDiv(slots, 1<<p.layerShift)
	// One texture at a time, so that only one exists twice.
	for i := range p.stacks {
		s := &p.stacks[i]
		if layers <= s.layers {
			continue
		}
		grown, width, height := newTexture(gl.TEXTURE_2D_ARRAY), int32(s.tileWidth*s.across), int32(tile.Side<<p.layerShift/s.across)
		gl.TexStorage3D(gl.TEXTURE_2D_ARRAY, 1, s.format.internal, width, height, int32(layers))
		if err := p.takeError(); err != nil {
			gl.DeleteTextures(1, &grown)
			return fmt.Errorf("the driver refused %s for the world; lower --max-memory, or try --engine cpu: %w",
				memory.Format(float64(int64(slots)*p.kind.Bytes())), err)
		}
		old := *s
		s.id, s.layers = grown, layers
		if old.id == 0 {
			p.transfer(s, 0, new(tile.Data), s.upload)
			continue
		}
		gl.CopyImageSubData(old.id, gl.TEXTURE_2D_ARRAY, 0, 0, 0, 0, grown, gl.TEXTURE_2D_ARRAY, 0, 0, 0, 0, width, height, int32(old.layers))
		gl.DeleteTextures(1, &old.id)
	}
	p.check()
	return p.failure
}

// bind makes the copy side the shaders' front image.
func (p *pool) bind(side int) {
	for i, s := range p.stacks {
		unit := uint32(i)
		if i < 2 {
			unit ^= uint32(side)
		}
		gl.BindImageTexture(unit, s.id, 0, true, 0, gl.READ_WRITE, s.format.internal)
	}
}

// region is one plane of one tile in a stack.
type region struct{ x, y, layer, width int32 }

// transfer calls move for each of a tile's planes in the stack.
func (p *pool) transfer(s *stack, slot tile.Slot, data *tile.Data, move func(region, unsafe.Pointer)) {
	inLayer, across := int32(slot)&(1<<p.layerShift-1), int32(s.across)
	r := region{inLayer % across * int32(s.tileWidth), inLayer / across * tile.Side, int32(slot) >> p.layerShift, tile.Side}
	if s.format == wordFormat {
		move(r, unsafe.Pointer(&data.Colors))
		return
	}
	r.width = rowTexels
	for plane := range p.kind.Planes() {
		move(r, unsafe.Pointer(&data.Planes[plane]))
		r.x += rowTexels
	}
}

func (s *stack) upload(r region, from unsafe.Pointer) {
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, s.id)
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, r.x, r.y, r.layer, r.width, tile.Side, 1, s.format.layout, s.format.component, from)
}

// download needs a bound read framebuffer: OpenGL 4.3 has no other way to read
// part of a texture.
func (s *stack) download(r region, into unsafe.Pointer) {
	gl.FramebufferTextureLayer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, s.id, 0, r.layer)
	gl.ReadPixels(r.x, r.y, r.width, tile.Side, s.format.layout, s.format.component, into)
	gl.FramebufferTextureLayer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, 0, 0, 0)
}

// ofSide returns the stacks that hold one copy of the cells, and any colours.
func (p *pool) ofSide(side int) []stack { return append([]stack{p.stacks[side]}, p.stacks[2:]...) }

func (p *pool) Write(slot tile.Slot, side int, from *tile.Data) {
	for _, s := range p.ofSide(side) {
		p.transfer(&s, slot, from, s.upload)
	}
	p.check()
}

func (p *pool) Read(slot tile.Slot, side int, into *tile.Data) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, p.framebuffer)
	for _, s := range p.ofSide(side) {
		p.transfer(&s, slot, into, s.download)
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	p.check()
}

func (p *pool) release() {
	gl.DeleteFramebuffers(1, &p.framebuffer)
	for i := range p.stacks {
		gl.DeleteTextures(1, &p.stacks[i].id)
		p.stacks[i].id = 0
	}
	p.framebuffer = 0
}
