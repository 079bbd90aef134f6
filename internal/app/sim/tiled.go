package sim

import (
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

// tiled is the Universe of the tile engine, on the CPU or a GPU.
type tiled struct{ *engine.World }

func newTiled(w *engine.World, err error) (Universe, error) {
	if err != nil {
		return nil, err
	}
	return tiled{w}, nil
}

func (t tiled) Count() Count                 { return t.countOf(t.CountGroups()) }
func (t tiled) StateCounts() []figures.Tally { return countEachState(t) }
func (t tiled) HeldBytes() int64             { return t.Usage().Bytes }
func (tiled) SetBudget(int64)                {}
func (t tiled) SnapshotCost() int64          { return t.Usage().Bytes }
func (t tiled) CopyingCost() int64           { return t.Usage().Bytes }
func (t tiled) isAtRest() bool               { return t.Usage().AwakeTiles == 0 }
func (tiled) SkipsGenerations() bool         { return false }
func (tiled) Underway() int64                { return 0 }
func (tiled) EndJumpSoon() bool              { return false }
func (tiled) UnpackedBytes() int64           { return 0 }

func (t tiled) countOf(sample automaton.Sample) Count {
	count := NewCount(t.Rule(), sample.Generation, talliesOf(sample.Cells))
	count.Crossed = sample.Crossed
	return count
}

func (t tiled) stepCounting(n int64, d time.Duration, when automaton.Counting) (counts []Count, err error) {
	samples, err := t.StepCountingGroups(n, d, when)
	for _, sample := range samples {
		counts = append(counts, t.countOf(sample))
	}
	return counts, err
}

func (t tiled) ReadingCost(area patterns.Rect, _ int) float64 { return gridBytes(t, area) }

// gridBytes is about what a patterns.Grid of an area takes, in an engine that does not compress its cells.
func gridBytes(u Universe, area patterns.Rect) float64 {
	cellBytes := float64(tile.KindOf(u.Rule(), false).Planes) / 8
	if u.Colored() {
		cellBytes += 4
	}
	return min(float64(area.Width)*float64(area.Height)*cellBytes, float64(u.Usage().Bytes))
}

func (t tiled) clone(device engine.Device, options engine.Options) (Universe, error) {
	return newTiled(t.Clone(device, options))
}

func (t tiled) snapshot(device engine.Device) (Universe, int64, error) {
	bytes := t.SnapshotCost()
	held, err := t.clone(device, engine.Options{MaxMemory: bytes})
	return held, bytes, err
}
