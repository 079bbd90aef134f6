//go:build cgo

package gpu

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/noise"
	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/internal/view"
	"github.com/lifegl/lifegl/rule"
)

type backend struct {
	pool
	shape  shape
	limits limits

	rule       rule.Rule
	seed       uint64
	thresholds [][4]uint32

	jobs           buffer[tile.Job]
	places         buffer[tile.Place]
	slots          buffer[tile.Slot]
	summaries      buffer[tile.Summary]
	thresholdBlock buffer[[4]uint32]
	pages          buffer[tile.Page]
	inks           sheet
}

// NewBackend is the engine's way in, and not for other callers.
func (d *Device) NewBackend(kind tile.Kind, slots int) (tile.Backend, error) {
	if d.failure != nil {
		return nil, d.failure
	}
	return &backend{pool: newPool(d, kind, slots), shape: d.shape, limits: d.limits}, nil
}

func (b *backend) Limits() tile.Limits {
	l := tile.Limits{Slots: b.mostSlots, Depth: 1, Batch: b.shape.batch / 4}
	l.Jobs = min(b.limits.storageBytes/int(unsafe.Sizeof(tile.Job{})), b.limits.groups*b.shape.lanes/rowTexels)
	if b.kind == tile.Plain {
		l.Depth, l.Batch = b.shape.depth, b.shape.batch
	}
	return l
}

func (b *backend) Err() error { return b.failure }

func (b *backend) Release() {
	b.release()
	b.jobs.release()
	b.places.release()
	b.slots.release()
	b.summaries.release()
	b.thresholdBlock.release()
	b.pages.release()
	b.inks.release()
}

// useOnTiles binds a shader that includes tiles.glsl, with side as its front.
func (b *backend) useOnTiles(file, defines string, side int) *program {
	p := b.use(file, fmt.Sprintf("#define LANES %d\n#define PLANES %d\n#define COLORED %d\n%s",
		b.shape.lanes, b.kind.Planes(), flag(b.kind == tile.Colored), defines))
	if p != nil {
		p.setInt("layerShift", b.layerShift)
		b.bind(side)
	}
	return p
}

// The rows that one invocation handles in fill.comp and measure.comp.
const fillRows, measureRows = 16, 64

func (b *backend) Fill(places []tile.Place, side int, soup noise.Soup) {
	p := b.useOnTiles("fill.comp", "", side)
	if p == nil {
		return
	}
	b.places.upload(gl.SHADER_STORAGE_BUFFER, 0, places)
	p.setInt("placeCount", len(places))
	p.setUint("aliveKey", soup.Alive.Key)
	p.setUint("aliveShare", soup.Alive.Share)
	p.setUint("redKey", soup.Red.Key)
	p.setUint("redShare", soup.Red.Share)
	p.setUint("colorKey", soup.ColorKey)
	p.setInt("patchShift", soup.PatchShift)
	dispatch(ceilDiv(len(places)*rowTexels, b.shape.lanes), tile.Side/fillRows)
	gl.Finish()
	b.check()
}

// nothing is the box that atomic minima and maxima start from.
var nothing = tile.Box{X0: tile.Side, Y0: tile.Side}

func (b *backend) Measure(slots []tile.Slot, side int, withColors bool, into []tile.Summary) {
	p := b.useOnTiles("measure.comp", "", side)
	if p == nil {
		return
	}
	for i := range into {
		into[i] = tile.Summary{Bounds: nothing}
	}
	b.summaries.upload(gl.SHADER_STORAGE_BUFFER, 0, into)
	b.slots.upload(gl.SHADER_STORAGE_BUFFER, 1, slots)
	p.setInt("slotCount", len(slots))
	p.setBool("withColors", withColors)
	dispatch(ceilDiv(len(slots)*rowTexels, b.shape.lanes), tile.Side/measureRows)
	b.summaries.download(into)
	b.check()
}

func (b *backend) Sample(l view.Lattice, pages []tile.Page, side int, into *view.Blocks) {
	// Few variants, because each is compiled in the middle of a zoom.
	digits := [view.PageLevel + 1]int{1, 4, 4, 4, 8, 8, 8, 8}[l.Level]
	p := b.useOnTiles("sample.comp", fmt.Sprintf("#define DIGITS %d\n", digits), side)
	if p == nil {
		into.Reset(l)
		return
	}
	b.inks.bind(wordFormat, l.Columns, l.Rows)
	b.inks.zero(b.framebuffer)
	gl.BindImageTexture(3, b.inks.id, 0, false, 0, gl.WRITE_ONLY, wordFormat.internal)
	p.setInt("level", l.Level)
	p.setInt("thinning", l.Thinning)
	p.setInt("columns", l.Columns)
	p.setInt("rows", l.Rows)
	p.setUint("stateColor", l.CellColor)
	if b.kind == tile.ThreeState {
		p.setUint("stateColor", view.Blue)
		p.setUint("redColor", view.Red)
	}
	blockRows := view.PageSide >> l.Level
	for group := range slices.Chunk(pages, max(min(b.Limits().Jobs, b.limits.groups*b.shape.lanes/blockRows), 1)) {
		b.pages.upload(gl.SHADER_STORAGE_BUFFER, 0, group)
		p.setInt("pageCount", len(group))
		dispatch(ceilDiv(len(group)*blockRows, b.shape.lanes), 1)
	}
	into.Texture = b.inks.id
	b.check()
}
