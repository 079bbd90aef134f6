package object

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/lifegl/lifegl/rule"
)

// Catagolue spells out no object whose box, with a margin, or whose code is larger than these.
const (
	largestSpelled = 40_000
	longestCode    = 1280
)

// Spelling finds an object's apgcode: the shortest code of any phase, turned in any way that
// the rule cannot tell apart.
type Spelling struct {
	space *Space
	best  []byte
}

// NewSpelling has seen no phase yet.
func (s *Space) NewSpelling() *Spelling { return &Spelling{space: s} }

// Add takes in a phase. Under B0 only even generations count.
func (p *Spelling) Add(phase Cells, generation int64) {
	s := p.space
	phase = Flattened(phase, s.rule.World)
	box := Grown(phase.Bounds(), 1)
	if s.states > 2 || generation%s.rhythm != 0 || len(phase) == 0 || float64(box.Width)*float64(box.Height) > largestSpelled {
		return
	}
	turned := make(Cells, len(phase))
	for _, m := range s.symmetries() {
		for i, cell := range phase {
			turned[i].X, turned[i].Y = m.apply(cell.X-box.X, cell.Y-box.Y)
		}
		code := strips(turned)
		if len(code) <= longestCode && (p.best == nil || len(code) < len(p.best) || len(code) == len(p.best) && bytes.Compare(code, p.best) < 0) {
			p.best = code
		}
	}
}

// Apgcode is Catagolue's name. With more than two states it is only the part before the underscore.
func (p *Spelling) Apgcode(population, period int64, moves bool) string {
	kind, number := 'p', period
	if moves {
		kind = 'q'
	} else if period == 1 {
		kind, number = 's', population
	}
	switch {
	case p.space.states > 2:
		return fmt.Sprintf("x%c%d", kind, number)
	case p.best == nil:
		return fmt.Sprintf("ov_%c%d", kind, number)
	}
	return fmt.Sprintf("x%c%d_%s", kind, number, p.best)
}

// strips writes cells, in any order, in the extended Wechsler format: a digit for each column
// of five rows.
func strips(cells Cells) (code []byte) {
	const digits, rows, longestGap = "0123456789abcdefghijklmnopqrstuvwxyz", 5, 39
	low, high := cells[0], cells[0]
	for _, cell := range cells {
		low.X, low.Y, high.X, high.Y = min(low.X, cell.X), min(low.Y, cell.Y), max(high.X, cell.X), max(high.Y, cell.Y)
	}
	width := high.X - low.X + 1
	columns := make([]byte, width*((high.Y-low.Y)/rows+1))
	for _, cell := range cells {
		columns[(cell.Y-low.Y)/rows*width+cell.X-low.X] |= 1 << ((cell.Y - low.Y) % rows)
	}
	for strip := range slices.Chunk(columns, int(width)) {
		gap := 0
		for _, column := range strip {
			if column == 0 {
				gap++
				continue
			}
			for ; gap >= 4; gap -= min(gap, longestGap) {
				code = append(code, 'y', digits[min(gap, longestGap)-4])
			}
			code, gap = append(append(code, [...]string{"", "0", "w", "x"}[gap]...), digits[column]), 0
		}
		code = append(code, 'z')
	}
	return code[:len(code)-1]
}

// matrix turns or mirrors the lattice.
type matrix struct{ xx, xy, yx, yy int64 }

func (m matrix) apply(x, y int64) (int64, int64) { return m.xx*x + m.xy*y, m.yx*x + m.yy*y }

// symmetriesOf tries each map of the lattice that keeps neighbours beside each other: there are
// eight for squares and twelve for hexagons.
func symmetriesOf(r rule.Rule) (all []matrix) {
	for n := range int64(81) {
		m := matrix{n%3 - 1, n/3%3 - 1, n/9%3 - 1, n/27 - 1}
		if area := m.xx*m.yy - m.xy*m.yx; area*area == 1 && m.keeps(r) {
			all = append(all, m)
		}
	}
	return all
}

func (m matrix) keeps(r rule.Rule) bool {
	seen := r.Neighbours() | 1<<middle
	for cells := range uint16(512) {
		var turned uint16
		for i := range int64(9) {
			if (cells&seen)>>i&1 == 0 {
				continue
			}
			x, y := m.apply(i%3-1, i/3-1)
			if max(x, -x, y, -y) > 1 {
				return false
			}
			turned |= 1 << (3*y + x + middle)
		}
		if turned&^seen != 0 || r.Lives(cells, 0) != r.Lives(turned, 0) {
			return false
		}
	}
	return true
}
