//go:build cgo

package gpu

// This file fills, reads, writes and copies the cells of tiles.

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/tile"
)

func (b *backend) Fill(places []tile.Place, bank int, soup noise.Soup) {
	p := b.useOnTiles("fill.comp", "")
	if p == nil {
		return
	}
	p.setLayer("alive", soup.Alive)
	p.setLayer("red", soup.Red)
	p.setUint("states", soup.States)
	p.setUint("stateKey", soup.StateKey)
	p.setUint("colorKey", soup.ColorKey)
	p.setInt("patchShift", soup.PatchShift)
	p.setUint("paletteSize", uint32(len(soup.Palette)))
	if b.kind.Colored {
		b.palette.upload(dataBinding, append(slices.Clip(soup.Palette), 0)) // a buffer cannot be empty
	}
	b.runOnPlaces(listShader{program: p, layout: fillLayout, bank: bank}, places)
	b.flush()
}

// setLayer sets a uniform that layerOf in noise.glsl reads.
func (p *program) setLayer(name string, l noise.Layer) {
	gl.Uniform4ui(p.location(name), l.Key, l.Share, l.FineKey, l.FineShare)
}

// bulkColorsBinding matches bulk.comp, which has the planes at dataBinding.
const bulkColorsBinding = 2

func (b *backend) Read(slots []tile.Slot, bank int, into *tile.Bulk) {
	p := b.useOnTiles("bulk.comp", defineFlag("TO_HOST", true))
	if p == nil {
		return
	}
	b.planes.allocate(dataBinding, len(into.Planes), forHost)
	if b.kind.Colored {
		b.colors.allocate(bulkColorsBinding, len(into.Colors), forHost)
	}
	b.runOnSlots(listShader{program: p, layout: bulkLayout, bank: bank}, slots)
	b.planes.download(0, into.Planes)
	if b.kind.Colored {
		b.colors.download(0, into.Colors)
	}
	b.checkDispatches()
}

func (b *backend) Write(slots []tile.Slot, bank int, from *tile.Bulk) {
	p := b.useOnTiles("bulk.comp", defineFlag("TO_HOST", false))
	if p == nil {
		return
	}
	b.planes.upload(dataBinding, from.Planes)
	if b.kind.Colored {
		b.colors.upload(bulkColorsBinding, from.Colors)
	}
	b.runOnSlots(listShader{program: p, layout: bulkLayout, bank: bank}, slots)
	b.flush()
}

func (b *backend) Reaches(other tile.Backend) bool {
	o, ok := other.(*backend)
	return ok && o.device.context == b.device.context
}

// useCopy puts copy.comp in use. It is faster if no cell moves sideways, along its row.
func (b *backend) useCopy(sideways bool) *program {
	return b.useOnTiles("copy.comp", defineFlag("SIDEWAYS", sideways))
}

// route is what the moves of one dispatch have in common. Two moves into one tile may share
// a texel, so they go in different rounds.
type route struct {
	from, to *textureArray
	round    int
}

func (b *backend) Copy(from tile.Backend, fromBank int, moves []tile.Move, bank int) {
	p := b.useCopy(slices.ContainsFunc(moves, func(m tile.Move) bool { return m.DX != 0 }))
	if p == nil {
		return
	}
	p.setInt("first", 0)
	for r, routed := range sortByRoute(&from.(*backend).storage, &b.storage, moves) {
		r.to.use(p, bank)
		r.from.bindAsSource(p, fromBank)
		for list := range slices.Chunk(routed, b.mostMoves()) {
			b.moves.upload(listBinding, list)
			b.dispatchList(p, len(list), copyLayout)
		}
	}
	b.flush()
}

// sortByRoute returns each route's moves, with local slots in place of the engine's.
func sortByRoute(from, to *storage, moves []tile.Move) map[route][]tile.Move {
	routes := map[route][]tile.Move{}
	rounds := make(map[tile.Slot]int, len(moves))
	for _, m := range moves {
		r := route{from: from.arrayOf(m.From), to: to.arrayOf(m.To), round: rounds[m.To]}
		rounds[m.To]++
		m.From, m.To = r.from.local(m.From), r.to.local(m.To)
		routes[r] = append(routes[r], m)
	}
	return routes
}

func (b *backend) mostMoves() int { return b.mostInList(unsafe.Sizeof(tile.Move{}), copyLayout.across) }
