package sim

import (
	"fmt"
	"time"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// reference is the Universe of cpuref, which holds the world as a pattern. Every change makes a new grid, so a
// clone can share the old one.
type reference struct {
	now    patterns.Pattern
	budget int64
}

func newReference(p *patterns.Pattern, budget int64) (Universe, error) {
	r := &reference{budget: budget}
	return r, r.LoadSoup(p, nil)
}

func (r *reference) Rule() rule.Rule          { return r.now.Rule }
func (r *reference) Seed() uint64             { return r.now.Seed }
func (r *reference) Colored() bool            { return r.now.Colored }
func (r *reference) Generation() int64        { return r.now.Generation }
func (r *reference) Bounds() patterns.Rect    { return r.now.Cells.Bounds() }
func (r *reference) Checksum() uint64         { return r.now.Cells.Checksum() }
func (r *reference) Stream() *patterns.Stream { return r.now.Stream() }
func (r *reference) Usage() engine.Usage {
	return engine.Usage{Bytes: int64(storageOf(&r.now, patterns.Rect{}))}
}

func (*reference) Err() error                               { return nil }
func (*reference) Close()                                   {}
func (*reference) Prepare(int64) error                      { return nil }
func (*reference) isAtRest() bool                           { return false }
func (*reference) Underway() int64                          { return 0 }
func (*reference) EndJumpSoon() bool                        { return false }
func (*reference) SkipsGenerations() bool                   { return false }
func (*reference) MeasureFor(time.Duration) bool            { return true }
func (*reference) Thinning(view.Lattice, time.Duration) int { return 0 }
func (*reference) UnpackedBytes() int64                     { return 0 }
func (r *reference) HeldBytes() int64                       { return r.Usage().Bytes }
func (r *reference) SetBudget(bytes int64)                  { r.budget = bytes }
func (r *reference) SnapshotCost() int64                    { return r.Usage().Bytes }
func (r *reference) CopyingCost() int64                     { return r.Usage().Bytes }
func (r *reference) StateCounts() []figures.Tally           { return countEachState(r) }

func (r *reference) ReadingCost(area patterns.Rect, _ int) float64 { return gridBytes(r, area) }

func (r *reference) snapshot(engine.Device) (Universe, int64, error) {
	return new(*r), r.SnapshotCost(), nil
}

func (r *reference) stepCounting(n int64, d time.Duration, when automaton.Counting) ([]Count, error) {
	return stepToNextCount(r, n, d, when)
}

func (r *reference) clone(engine.Device, engine.Options) (Universe, error) { return new(*r), nil }

// storageOf is the bytes of two generations of a pattern, and of an area that is to be filled.
func storageOf(p *patterns.Pattern, filled patterns.Rect) float64 {
	cells := float64(filled.Width) * float64(filled.Height)
	for area := range p.Cells.Areas() {
		if area.Intersect(filled).Empty() {
			cells += chunkCells
		}
	}
	return cells * float64(tile.KindOf(p.Rule, p.Colored).Bytes()) / (tile.Side * tile.Side)
}

// check refuses a pattern that is invalid, or that would pass the budget once an area of it is filled.
func (r *reference) check(p *patterns.Pattern, filled patterns.Rect) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if p.Rule.FillsEmptySpace() {
		filled = patterns.Extent(p.Rule.World)
	}
	if need := storageOf(p, filled); need > float64(r.budget) {
		return &engine.MemoryError{Need: need, Limit: r.budget}
	}
	return nil
}

func (r *reference) become(p patterns.Pattern) error {
	err := r.check(&p, patterns.Rect{})
	if err == nil {
		r.now = p
	}
	return err
}

func (r *reference) StepFor(n int64, d time.Duration) (stepped int64, err error) {
	if err := automaton.CheckAdvance(r.now.Generation, n); err != nil {
		return 0, err
	}
	deadline := time.Now().Add(d)
	for ; stepped < n && (stepped == 0 || time.Now().Before(deadline)); stepped++ {
		next, err := cpuref.Step(&r.now, 1)
		if err == nil {
			err = r.become(*next)
		}
		if err != nil {
			return stepped, fmt.Errorf("stopped at generation %d: %w", r.now.Generation, err)
		}
	}
	return stepped, nil
}

func (r *reference) Count() Count {
	groups := view.GroupsOf(r.now.Rule)
	counts := make([]int64, groups.Len)
	for _, cell := range r.now.Cells.All() {
		counts[groups.IndexOf(cell.State)]++
	}
	return NewCount(r.now.Rule, r.now.Generation, talliesOf(counts))
}

func (r *reference) Cells(area patterns.Rect) *patterns.Grid {
	return Filtered(r.now.Cells, area.Contains)
}

func (r *reference) Sample(l view.Lattice, into *view.Blocks) {
	area, mixtures := l.Area(), map[int]view.Mixture{}
	palette := view.PaletteOf(r.now.Rule, &l.Colors)
	for at, cell := range r.now.Cells.All() {
		if area.Contains(at.X, at.Y) {
			block := int((at.Y-l.Y)>>l.Level)*l.Columns + int((at.X-l.X)>>l.Level)
			m, rgb := mixtures[block], uint32(cell.Color)
			if !r.now.Colored {
				rgb = palette[cell.State-1]
			}
			m.Add(rgb, 1)
			mixtures[block] = m
		}
	}
	into.InkMixtures(l, mixtures)
}

// withCells returns a pattern with a grid of its own, in which later layers cover earlier ones.
func withCells(p patterns.Pattern, layers ...*patterns.Grid) patterns.Pattern {
	p.Cells = new(patterns.Grid)
	for _, layer := range layers {
		for at, cell := range layer.All() {
			if !p.Colored {
				cell.Color = 0
			}
			p.Cells.Set(at.X, at.Y, cell)
		}
	}
	return p
}

func (r *reference) SetRule(next rule.Rule, seed uint64) error {
	p := r.now
	p.Rule, p.Seed = next, seed
	return r.become(p)
}

func (r *reference) Paste(cells *patterns.Grid) error {
	return r.become(withCells(r.now, r.now.Cells, cells))
}

func (r *reference) EraseCells(cells *patterns.Grid) error {
	return r.keepOnly(func(x, y int64) bool { return cells.At(x, y).State == 0 })
}

func (r *reference) Erase(area patterns.Rect) error {
	return r.keepOnly(func(x, y int64) bool { return !area.Contains(x, y) })
}

func (r *reference) keepOnly(keep func(x, y int64) bool) error {
	r.now.Cells = Filtered(r.now.Cells, keep)
	return nil
}

func (r *reference) Fill(soup patterns.Soup) error { return r.LoadSoup(&r.now, &soup) }

func (r *reference) Shift(dx, dy int64) error {
	p := r.now
	var err error
	p.Cells, err = p.Cells.MovedIn(p.Rule.World, dx, dy)
	if err != nil {
		return err
	}
	return r.become(p)
}

func (r *reference) LoadSoup(from *patterns.Pattern, soup *patterns.Soup) error {
	if soup == nil {
		soup = new(patterns.Soup)
	} else if err := soup.Validate(from.Rule.World); err != nil {
		return err
	}
	if err := r.check(from, soup.Area); err != nil {
		return err
	}
	header := patterns.Pattern{Rule: from.Rule, Seed: from.Seed, Generation: from.Generation, Colored: from.Colored}
	p := withCells(header, from.Cells)
	if !soup.Area.Empty() {
		if err := cpuref.Fill(&p, *soup); err != nil {
			return err
		}
	}
	return r.become(p)
}
