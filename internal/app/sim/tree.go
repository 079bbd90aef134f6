package sim

import (
	"math"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/hashlife"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
)

// chunkCells is the unit in which a grid takes memory.
const chunkCells = 64 * 64

// tree is the Universe of the hash engine.
type tree struct{ *hashlife.Universe }

func newTree(from *patterns.Stream, budget int64) (Universe, error) {
	u, err := hashlife.New(from, budget)
	if err != nil {
		return nil, err
	}
	return tree{u}, nil
}

func (tree) Colored() bool                                    { return false }
func (tree) Err() error                                       { return nil }
func (tree) SkipsGenerations() bool                           { return true }
func (tree) MeasureFor(time.Duration) bool                    { return true }
func (tree) Thinning(view.Lattice, time.Duration) int         { return 0 }
func (tree) LoadSoup(*patterns.Pattern, *patterns.Soup) error { return errCannotReload }
func (tree) SnapshotCost() int64                              { return 0 }
func (t tree) CopyingCost() int64                             { return t.OwnBytes() }
func (t tree) UnpackedBytes() int64                           { return t.Usage().Bytes }
func (t tree) Stream() *patterns.Stream                       { return t.Pattern().Stream() }

func (t tree) Count() Count { return NewCount(t.Rule(), t.Generation(), t.GroupCounts()) }

// Usage gives what the cells would take as tiles, were they all awake.
func (t tree) Usage() engine.Usage {
	capped := func(figure float64) int64 { return int64(min(figure, math.MaxInt64>>8)) } // leaves callers room to add
	sum := t.Summary()
	return engine.Usage{
		Bytes:      capped(sum.Tiles * float64(tile.KindOf(t.Rule(), false).Bytes())),
		AwakeTiles: capped(sum.Tiles),
		AwakeCells: capped(sum.Chunks * chunkCells),
	}
}

func (t tree) Prepare(n int64) error {
	if n > 0 {
		t.Compile()
	}
	return nil
}

func (tree) isAtRest() bool { return false }

func (t tree) stepCounting(n int64, d time.Duration, when automaton.Counting) ([]Count, error) {
	return stepToNextCount(t, n, d, when)
}

func (t tree) ReadingCost(area patterns.Rect, mostBytes int) float64 {
	const planeBytes = chunkCells / 8
	return float64(t.ChunksIn(area, mostBytes/planeBytes)) * planeBytes * float64(tile.KindOf(t.Rule(), false).Planes)
}

func (t tree) clone(engine.Device, engine.Options) (Universe, error) {
	return tree{t.Clone()}, nil
}

func (t tree) snapshot(engine.Device) (Universe, int64, error) {
	kept, bytes := t.Snapshot()
	return tree{kept}, bytes, nil
}

func (t tree) Paste(cells *patterns.Grid) error {
	return t.Universe.Paste((&patterns.Pattern{Cells: cells}).Stream())
}

// Fill has the tile engine make the soup, which would be no smaller as a tree.
func (t tree) Fill(soup patterns.Soup) error {
	const extraBytes = 1 << 20 // beyond the budget, because even a small soup may lie across several tiles
	w, err := engine.New(cpu.New(), patterns.New(t.Rule()), engine.Options{MaxMemory: t.Budget() + extraBytes})
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.Fill(soup); err != nil {
		return err
	}
	return t.Replace(soup.Area, w.Stream())
}
