package quad

import (
	"math/bits"
	"slices"
	"time"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/figures"
)

// The levels of a grid's chunks and of an engine's tiles.
const (
	ChunkLevel = 6
	TileLevel  = 8
)

// Summary is what a node holds.
type Summary struct {
	Population figures.Tally // the cells that are not empty
	// Groups counts the cells in each group of states. It is nil unless CountBy has asked for several.
	Groups []figures.Tally
	// Offsets is the last group's, as in automaton.Count.
	Offsets float64
	Highest uint8 // state
	// Chunks and Tiles count the nodes of those levels that have cells.
	Chunks, Tiles float64
	Bounds        Rect // from the node's corner, or for a tree on the plane
}

// InGroup returns the cells in one group of states.
func (s *Summary) InGroup(group int) figures.Tally {
	if s.Groups == nil {
		return s.Population // there is only one group, or no cell
	}
	return s.Groups[group]
}

// add takes in all but the bounds of a part.
func (s *Summary) add(part *Summary) {
	s.Population = s.Population.Plus(part.Population)
	if s.Groups == nil && part.Groups != nil {
		s.Groups = make([]figures.Tally, len(part.Groups))
	}
	for i, cells := range part.Groups {
		s.Groups[i] = s.Groups[i].Plus(cells)
	}
	s.Offsets += part.Offsets
	s.Highest = max(s.Highest, part.Highest)
	s.Chunks += part.Chunks
	s.Tiles += part.Tiles
}

// CountBy sets the groups of states that summaries count.
func (s *Store) CountBy(groups automaton.Groups) {
	if groups != s.groups {
		s.groups = groups
		s.summaries = summaries{}
	}
}

// summaries are remembered until they have grown to many times what one tree needs.
type summaries struct {
	pages []*[summariesPerPage]*Summary // by the branch's number. A map takes twice as long
	count int
	most  int // 0 until the first tree is measured
}

const summariesPerPage = 32

// of returns a branch's summary, or nil.
func (m *summaries) of(n Node) *Summary {
	page := int(n / summariesPerPage)
	if page >= len(m.pages) || m.pages[page] == nil {
		return nil
	}
	return m.pages[page][n%summariesPerPage]
}

// put remembers a summary, which must not change afterwards. It ignores nil.
func (m *summaries) put(n Node, sum *Summary) {
	if sum == nil {
		return
	}
	page := int(n / summariesPerPage)
	if page >= len(m.pages) {
		m.pages = slices.Grow(m.pages, page+1-len(m.pages))[:page+1]
	}
	if m.pages[page] == nil {
		m.pages[page] = new([summariesPerPage]*Summary)
		m.count += summariesPerPage / 16 // as many as would take its memory
	}
	m.pages[page][n%summariesPerPage] = sum
	m.count++
}

func (m *summaries) makeRoom() {
	if m.most > 0 && m.count > m.most {
		*m = summaries{}
	}
}

// Summary measures the tree. If the store has no other, it may then be read by several goroutines.
func (t Tree) Summary() (sum Summary) {
	m := &t.store.summaries
	if t.root == Empty {
		return sum
	}
	if m.of(t.root) == nil {
		m.makeRoom()
	}
	sum = t.store.Summarize(t.root, t.level)
	if m.most == 0 {
		m.most = max(4*m.count, 1<<17)
	}
	sum.Bounds.X, sum.Bounds.Y = sum.Bounds.X+t.top().X, sum.Bounds.Y+t.top().Y
	return sum
}

// MeasureUntil does the work of Summary, and reports whether it got through before the deadline.
func (t Tree) MeasureUntil(deadline time.Time) bool {
	s, measured := t.store, 0
	var visit func(n Node, level int) bool
	visit = func(n Node, level int) bool {
		if n == Empty || s.summaries.of(n) != nil {
			return true
		}
		for i := 0; level > TileLevel && i < 4; i++ {
			if !visit(s.Children(n)[i], level-1) {
				return false
			}
		}
		s.Summarize(n, level)
		measured++
		return measured%64 != 0 || time.Now().Before(deadline)
	}
	s.summaries.makeRoom()
	return visit(t.root, t.level)
}

// Summarize measures a node of a tree that has been measured.
func (s *Store) Summarize(n Node, level int) (sum Summary) {
	if n == Empty {
		return sum
	}
	if level == LeafLevel {
		return s.summarizeLeaf(n)
	}
	if known := s.summaries.of(n); known != nil {
		return *known
	}
	left, top, right, bottom := int64(1)<<level, int64(1)<<level, int64(0), int64(0)
	for i := range 4 {
		if at := s.quarter(Square{Node: n}, level, i); at.Node != Empty {
			part := s.Summarize(at.Node, level-1)
			sum.add(&part)
			x, y := at.X+part.Bounds.X, at.Y+part.Bounds.Y
			left, top = min(left, x), min(top, y)
			right, bottom = max(right, x+part.Bounds.Width), max(bottom, y+part.Bounds.Height)
		}
	}
	sum.Bounds = Rect{left, top, right - left, bottom - top}
	switch level {
	case ChunkLevel:
		sum.Chunks = 1
		return sum // which is as quick to make again as to look up
	case TileLevel:
		sum.Tiles = 1
	}
	s.summaries.put(n, new(sum))
	return sum
}

func (s *Store) summarizeLeaf(leaf Node) Summary {
	var columns, rows uint32
	cells, population := s.Cells(leaf), 0
	for y := range LeafSide {
		row := occupied(cells, y)
		columns |= row
		rows |= uint32(oneIf(row != 0)) << y
		population += bits.OnesCount32(row)
	}
	left, top := bits.TrailingZeros32(columns), bits.TrailingZeros32(rows)
	sum := Summary{
		Population: figures.TallyOf(int64(population)),
		Highest:    highest(cells),
		Bounds:     Rect{int64(left), int64(top), int64(bits.Len32(columns) - left), int64(bits.Len32(rows) - top)},
	}
	if s.groups.Len > 1 {
		counts := make([]automaton.Count, s.groups.Len)
		s.Count(counts, leaf, top, bits.Len32(rows), columns)
		sum.Groups = make([]figures.Tally, len(counts))
		for i, count := range counts {
			sum.Groups[i] = figures.TallyOf(int64(count.Cells))
			sum.Offsets += float64(count.Offsets)
		}
	}
	return sum
}

// highest narrows the cells down, from the top bit, to those in the highest state.
func highest(cells []Plane) (state uint8) {
	if len(cells) == 1 {
		return 1
	}
	var out Plane
	for p := len(cells) - 1; p >= 0; p-- {
		var some uint32
		for y, row := range cells[p] {
			some |= row &^ out[y]
		}
		for y := 0; some != 0 && y < LeafSide; y++ {
			out[y] |= ^cells[p][y]
			state |= 1 << p
		}
	}
	return state
}

// Count sets the count of each group of states, from the marked columns of some of a leaf's rows.
func (s *Store) Count(counts []automaton.Count, leaf Node, top, bottom int, columns uint32) {
	clear(counts)
	cells := s.Cells(leaf)
	if len(cells) == 1 {
		for _, row := range cells[0][top:bottom] {
			counts[0].Cells += uint64(bits.OnesCount32(row & columns))
		}
		return
	}
	var row [automaton.MostPlanes]uint64
	for y := top; y < bottom; y++ {
		for p := range cells {
			row[p] = uint64(cells[p][y])
		}
		s.groups.Add(counts, row[:len(cells)], uint64(columns))
	}
}
