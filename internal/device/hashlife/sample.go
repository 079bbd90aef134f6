package hashlife

import (
	"math"
	"math/bits"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/device/view"
)

// Sample reduces the cells under a lattice to blocks. It judges the brightness as the tile engine does.
func (w *Universe) Sample(l view.Lattice, into *view.Blocks) {
	w.align()
	if _, level := w.tree.Root(); level <= l.Level {
		w.shared.makeWritable(w) // the root must grow, which makes nodes
	}
	w.Summary()
	s := sampler{
		store:   w.shared.store,
		lattice: l,
		palette: view.PaletteOf(w.rule, &l.Colors),
		counts:  make([]automaton.Count, view.GroupsOf(w.rule).Len),
		area:    quad.Rect(l.Area()),
		into:    into,
	}
	tree := w.tree.Grown(l.Level + 1)
	into.Reset(l)
	if l.Level > 0 {
		tree = tree.At(0) // blocks must be nodes, and a tree that is not aligned is off by less than one
	}
	if l.Level > view.PageLevel {
		s.inkLarge(tree)
		return
	}
	var meter view.Meter
	blocks := func(cells int64) int64 { return (cells-1)>>l.Level + 1 }
	for at := range tree.Squares(quad.TileLevel, s.area) {
		sum := s.store.Summarize(at.Node, quad.TileLevel)
		if l.Level > 0 {
			meter.Add(sum.Population.Capped(), blocks(sum.Bounds.Width)*blocks(sum.Bounds.Height))
		}
	}
	into.Expose(&s.lattice, meter)
	// The same node is often all over the picture.
	inks := map[quad.Node]uint32{}
	for at := range tree.Squares(max(l.Level, quad.LeafLevel), s.area) {
		if l.Level < quad.LeafLevel {
			s.inkLeaf(at)
			continue
		}
		if inks[at.Node] == 0 {
			m := s.mixture(at.Node, 0)
			inks[at.Node] = m.Ink(s.lattice.Tone, 0)
		}
		into.Inks[s.block(at.X, at.Y)] = inks[at.Node]
	}
}

// align moves a macrocell file's nodes by a row, onto the grid of the tiles, so that pictures are the same as
// theirs. It leaves them if that would multiply them.
func (w *Universe) align() {
	if w.staysUnaligned || w.tree == w.tree.At(0) {
		return
	}
	w.shared.makeWritable(w)
	s := w.shared.store
	defer func(limit int64) { s.Limit = limit }(s.Limit)
	s.Limit = min(s.Limit, s.Bytes()+3*w.OwnBytes()+1<<20)
	centered := w.tree.Centered(0)
	w.staysUnaligned = s.Overflowed()
	if !w.staysUnaligned {
		w.tree = centered
	}
}

type sampler struct {
	store   *quad.Store
	lattice view.Lattice
	palette view.Palette
	counts  []automaton.Count // of the block in hand
	area    quad.Rect
	into    *view.Blocks
}

func (s *sampler) block(x, y int64) int {
	return int((y-s.area.Y)>>s.lattice.Level)*s.lattice.Columns + int((x-s.area.X)>>s.lattice.Level)
}

// mixture counts the cells of a block, in units of 2^scale.
func (s *sampler) mixture(n quad.Node, scale int) (m view.Mixture) {
	sum := s.store.Summarize(n, s.lattice.Level)
	scaled := func(count float64) uint64 { return uint64(math.Ceil(math.Ldexp(count, -scale))) }
	for group := range s.counts {
		cells := scaled(sum.InGroup(group).Float())
		s.counts[group] = automaton.Count{Cells: cells}
	}
	// Only the last group has further states, and rounding must not take its offsets past them.
	last := &s.counts[len(s.counts)-1]
	last.Offsets = min(scaled(sum.Offsets), last.Cells*uint64(len(s.palette)-len(s.counts)))
	s.palette.AddTo(&m, s.counts)
	return m
}

// countBits keeps the sums of a mixture and of a meter from overflowing.
const countBits = 40

// inkLarge inks blocks of a tile or more.
func (s *sampler) inkLarge(tree quad.Tree) {
	scale := max(tree.Summary().Population.Len()-countBits, 0)
	mixtures := map[quad.Node]view.Mixture{}
	var meter view.Meter
	for at := range tree.Squares(s.lattice.Level, s.area) {
		m, known := mixtures[at.Node]
		if !known {
			m = s.mixture(at.Node, scale)
			mixtures[at.Node] = m
		}
		meter.Add(int64(m.Count), 1)
	}
	s.into.Expose(&s.lattice, meter)
	for at := range tree.Squares(s.lattice.Level, s.area) {
		m := mixtures[at.Node]
		s.into.Inks[s.block(at.X, at.Y)] = m.Ink(s.lattice.Tone, 0)
	}
}

// inkLeaf inks the blocks within a leaf, skipping the empty ones.
func (s *sampler) inkLeaf(at quad.Square) {
	cells, size := s.store.Cells(at.Node), 1<<s.lattice.Level
	left, right := max(s.area.X-at.X, 0), min(s.area.X+s.area.Width-at.X, quad.LeafSide)
	top, bottom := max(s.area.Y-at.Y, 0), min(s.area.Y+s.area.Height-at.Y, quad.LeafSide)
	for y := int(top); y < int(bottom); y += size {
		var occupied uint32
		for p := range cells {
			for _, row := range cells[p][y : y+size] {
				occupied |= row
			}
		}
		occupied &= 1<<right - 1<<left
		for occupied != 0 {
			x := bits.TrailingZeros32(occupied) & -size
			columns := uint32(1<<size-1) << x
			occupied &^= columns
			s.store.Count(s.counts, at.Node, y, y+size, columns)
			s.into.Inks[s.block(at.X+int64(x), at.Y+int64(y))] = s.palette.Ink(s.counts, s.lattice.Tone, 0)
		}
	}
}
