package engine

import (
	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/internal/view"
	"github.com/lifegl/lifegl/patterns"
)

// Sample reduces the cells under a lattice to blocks, on the device. It serves
// lifegl's own drawing, and is not for other callers.
func (w *World) Sample(l view.Lattice, into *view.Blocks) {
	nodes := w.within(patterns.Rect{X: l.X, Y: l.Y, Width: int64(l.Columns) << l.Level, Height: int64(l.Rows) << l.Level})
	if l.Level > view.PageLevel {
		w.sampleSummaries(l, nodes, into)
		return
	}
	columns, rows := l.Pages()
	pages := make([]uint32, columns*rows)
	for _, n := range nodes {
		left := int((n.x - l.X + int64(l.PageX)) >> view.PageLevel)
		top := int((n.y - l.Y + int64(l.PageY)) >> view.PageLevel)
		for quarter := range 4 {
			right, lower := quarter&1, quarter>>1
			column, row := left+right, top+lower
			inTile := int32(right*view.PageSide) < n.width && int32(lower*view.PageSide) < n.height
			if inTile && column >= 0 && column < columns && row >= 0 && row < rows {
				pages[row*columns+column] = uint32(n.slot)*4 + uint32(quarter)
			}
		}
	}
	w.backend.Sample(l, pages, w.front, into)
}

// sampleSummaries inks blocks that hold whole tiles.
func (w *World) sampleSummaries(l view.Lattice, nodes []*node, into *view.Blocks) {
	w.measure(everyTile)
	if w.Colored() {
		w.summarize(nodes, true)
	}
	mixtures := map[int]view.Mixture{}
	for _, n := range nodes {
		// The last tile of an axis can start half a tile early, but ends in its own block.
		column, row := int((n.x+int64(n.width)-1-l.X)>>l.Level), int((n.y+int64(n.height)-1-l.Y)>>l.Level)
		if column >= l.Columns || row >= l.Rows {
			continue
		}
		m, count := mixtures[row*l.Columns+column], n.summary.Count
		switch w.kind {
		case tile.Plain:
			m.Add(l.CellColor, uint64(count[0]))
		case tile.ThreeState:
			m.Add(view.Blue, uint64(count[0]))
			m.Add(view.Red, uint64(count[1]))
		case tile.Colored:
			sum := n.summary.ColorSum
			m = view.Mixture{Red: m.Red + uint64(sum[0]), Green: m.Green + uint64(sum[1]), Blue: m.Blue + uint64(sum[2]), Count: m.Count + uint64(count[0])}
		}
		mixtures[row*l.Columns+column] = m
	}
	into.Reset(l)
	for block, m := range mixtures {
		into.Inks[block] = m.Ink(l.Level)
	}
}
