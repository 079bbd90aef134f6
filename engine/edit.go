package engine

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/lifegl/lifegl/internal/noise"
	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/patterns"
)

// Paste sets the cells that are non-empty in the grid, and leaves the rest. If
// it fails, no cell has changed.
func (w *World) Paste(cells *patterns.Grid) error {
	pasted := patterns.Pattern{Rule: w.rule, Cells: cells}
	if err := pasted.Validate(); err != nil {
		return err
	}
	w.abandonBatch()
	parts := map[key]patterns.Rect{}
	for area := range cells.Areas() {
		for k := range w.keysUnder(area) {
			parts[k] = parts[k].Union(area)
		}
	}
	// In reading order, neighbours get neighbouring slots.
	keys := slices.SortedFunc(maps.Keys(parts), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
	})
	if err := w.allocate(keys); err != nil {
		return err
	}
	for _, k := range keys {
		n := w.byKey[k]
		w.pasteInto(n, n.part(parts[k]), cells)
	}
	return w.Err()
}

func (w *World) pasteInto(n *node, part tile.Box, cells *patterns.Grid) {
	data := w.scratch
	if n.stale || !n.summary.Bounds.Empty() {
		w.backend.Read(n.slot, w.front, data)
	} else {
		clear(data.Planes[:])
	}
	for y := part.Y0; y < part.Y1; y++ {
		for x := part.X0 &^ 63; x < part.X1; x += 64 {
			word := cells.WordAt(n.x+int64(x), n.y+int64(y))
			set := (word[0] | word[1]) & part.Mask(x)
			for plane := range data.Planes {
				stored := &data.Planes[plane][y][x/64]
				*stored = *stored&^set | word[plane]&set
			}
			for ; w.Colored() && set != 0; set &= set - 1 {
				column := x + int32(bits.TrailingZeros64(set))
				data.Colors[y][column] = uint32(cells.At(n.x+int64(column), n.y+int64(y)).Color)
			}
		}
	}
	w.backend.Write(n.slot, w.front, data)
	w.wake(n, part)
	w.unsettle(n)
}

// Erase empties an area.
func (w *World) Erase(area patterns.Rect) error {
	w.abandonBatch()
	return w.replace(w.within(area), area, noise.Soup{})
}

// Fill replaces the cells of the soup's area with the soup, on the device. If it
// fails, no cell has changed.
func (w *World) Fill(soup patterns.Soup) error {
	if err := soup.Validate(w.rule.World); err != nil {
		return err
	}
	w.abandonBatch()
	nodes, err := w.cover(soup.Area)
	if err != nil {
		return err
	}
	return w.replace(nodes, soup.Area, noise.NewSoup(soup.Seed, soup.Density, soup.RedShare, max(soup.Area.Width, soup.Area.Height)))
}

func (w *World) replace(nodes []*node, area patterns.Rect, soup noise.Soup) error {
	places := make([]tile.Place, len(nodes))
	for i, n := range nodes {
		places[i] = tile.Place{Slot: n.slot, X: n.x, Y: n.y, Box: n.part(area)}
		w.wake(n, places[i].Box)
		w.unsettle(n)
	}
	w.fill(places, w.front, soup)
	return w.Err()
}

func (w *World) fill(places []tile.Place, side int, soup noise.Soup) {
	most := mostTilesPerCall
	if w.Colored() {
		most /= 32
	}
	for group := range slices.Chunk(places, min(w.limits.Jobs, most)) {
		w.backend.Fill(group, side, soup)
	}
}
