package engine

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Paste sets the cells that are non-empty in the grid, and leaves the rest. If
// it fails, no cell has changed.
func (w *World) Paste(cells *patterns.Grid) error {
	pasted := patterns.Pattern{Rule: w.rule, Cells: cells}
	if err := pasted.Validate(); err != nil {
		return err
	}
	w.dropPlan()
	keys, parts := w.keysOf(cells)
	if err := w.allocate(keys); err != nil {
		return err
	}
	return w.rewrite(keys, parts, func(inBulk int, n *node, part tile.Box) { w.pasteInto(inBulk, n, part, cells) })
}

// EraseCells empties the cells that are non-empty in the grid, and leaves the rest.
func (w *World) EraseCells(cells *patterns.Grid) error {
	w.dropPlan()
	keys, parts := w.keysOf(cells)
	keys = slices.DeleteFunc(keys, func(k key) bool { return w.byKey[k] == nil })
	return w.rewrite(keys, parts, func(inBulk int, n *node, part tile.Box) {
		planes := w.bulk.PlanesOf(inBulk)
		for y := part.Y0; y < part.Y1; y++ {
			for x := part.X0 &^ 63; x < part.X1; x += 64 {
				_, set := cellsAt(cells, n, part, x, y)
				for plane := range planes {
					planes[plane][y][x/64] &^= set
				}
			}
		}
	})
}

// keysOf returns the tiles under a grid's cells, and a rectangle around those in each.
func (w *World) keysOf(cells *patterns.Grid) ([]key, map[key]patterns.Rect) {
	parts := map[key]patterns.Rect{}
	for area := range cells.Areas() {
		area = area.Intersect(w.extent)
		if area.Empty() {
			continue
		}
		for k := range w.keysUnder(area) {
			parts[k] = parts[k].Union(area)
		}
	}
	// In reading order, neighbours get neighbouring slots.
	inReadingOrder := func(a, b key) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) }
	return slices.SortedFunc(maps.Keys(parts), inReadingOrder), parts
}

// alteration changes a part of the copy of a tile that is at an index of the world's bulk.
type alteration func(inBulk int, n *node, part tile.Box)

// rewrite brings tiles to the host in bulk, has a part of each altered, and sends them back.
func (w *World) rewrite(keys []key, parts map[key]patterns.Rect, alter alteration) error {
	var blank, written []*node
	for _, k := range keys {
		if n := w.byKey[k]; n.knownEmpty() {
			blank = append(blank, n)
		} else {
			written = append(written, n)
		}
	}
	inChunks := func(nodes []*node, fetch func([]tile.Slot)) {
		for group := range slices.Chunk(nodes, w.bulkRoom()) {
			slots := slotsOf(group)
			w.bulk.Resize(len(group))
			fetch(slots)
			for i, n := range group {
				part := n.part(parts[n.key])
				alter(i, n, part)
				w.wake(n, part)
				w.markStale(n)
			}
			w.backend.Write(slots, w.front, &w.bulk)
		}
	}
	inChunks(blank, func([]tile.Slot) { clear(w.bulk.Planes) })
	inChunks(written, func(slots []tile.Slot) { w.backend.Read(slots, w.front, &w.bulk) })
	return w.Err()
}

// cellsAt returns 64 cells of a grid that lie over a tile, and which of them are non-empty and in the part.
func cellsAt(cells *patterns.Grid, n *node, part tile.Box, x, y int32) (word patterns.Planes, set uint64) {
	word = cells.PlanesAt(n.X+int64(x), n.Y+int64(y))
	for _, plane := range word {
		set |= plane
	}
	return word, set & part.Mask(x)
}

// pasteInto works on the node's copy in the bulk.
func (w *World) pasteInto(inBulk int, n *node, part tile.Box, cells *patterns.Grid) {
	planes := w.bulk.PlanesOf(inBulk)
	for y := part.Y0; y < part.Y1; y++ {
		for x := part.X0 &^ 63; x < part.X1; x += 64 {
			word, set := cellsAt(cells, n, part, x, y)
			for plane := range planes {
				stored := &planes[plane][y][x/64]
				*stored = *stored&^set | word[plane]&set
			}
			for ; w.Colored() && set != 0; set &= set - 1 {
				column := x + int32(bits.TrailingZeros64(set))
				w.bulk.Colors[inBulk][y][column] = uint32(cells.At(n.X+int64(column), n.Y+int64(y)).Color)
			}
		}
	}
}

// Erase empties an area.
func (w *World) Erase(area patterns.Rect) error {
	w.dropPlan()
	return w.replace(w.within(area), area, noise.Soup{})
}

// Fill replaces the cells of the soup's area with the soup, on the device, and then ignites any
// that the soup names. If it fails, no cell has changed.
func (w *World) Fill(soup patterns.Soup) error {
	if err := soup.Validate(w.rule.World); err != nil {
		return err
	}
	w.dropPlan()
	ignited := ignitedBy(&soup, w.rule)
	keys, _ := w.keysOf(ignited)
	if err := w.allocate(keys); err != nil {
		return err
	}
	nodes, err := w.allocateUnder(soup.Area)
	if err != nil {
		return err
	}
	if !w.rule.Random() {
		soup.RedShare = 0
	}
	layers := layersOf(&soup)
	if w.rule.Family() == rule.Table {
		layers.States = uint32(w.rule.SoupStates())
	}
	if err := w.replace(nodes, soup.Area, layers); err != nil {
		return err
	}
	return w.Paste(ignited)
}

func layersOf(soup *patterns.Soup) noise.Soup {
	layers := noise.NewSoup(soup.Seed, soup.Density, soup.RedShare, max(soup.Area.Width, soup.Area.Height))
	if soup.Palette != nil {
		for _, color := range *soup.Palette {
			layers.Palette = append(layers.Palette, uint32(color))
		}
	}
	return layers
}

// ignitedBy returns the red cells that follow a valid soup, which may be nil.
func ignitedBy(soup *patterns.Soup, r rule.Rule) *patterns.Grid {
	p := patterns.New(r)
	if soup != nil {
		_ = p.Ignite(soup.Ignite) // it refuses only a rule without red cells, and then there are none
	}
	return p.Cells
}

func (w *World) replace(nodes []*node, area patterns.Rect, soup noise.Soup) error {
	places := make([]tile.Place, len(nodes))
	for i, n := range nodes {
		places[i] = n.place(n.part(area))
		w.wake(n, places[i].Box)
		w.markStale(n)
	}
	w.fill(places, w.front, soup)
	return w.Err()
}

func (w *World) fill(places []tile.Place, bank int, soup noise.Soup) {
	for group := range slices.Chunk(places, w.tilesPerCall()) {
		w.backend.Fill(group, bank, soup)
	}
}
