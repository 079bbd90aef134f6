package engine

// Under Larger than Life a change may travel past several tiles in one generation, and so beyond a job's nine slots.
// Such a plan serves one generation, and the backend asks where the cells around a job are.

import (
	"fmt"
	"iter"

	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

func (w *World) planRangedOrFreeRoom(spec passSpec) error {
	if w.planRanged(spec) == nil {
		return nil
	}
	w.freeSpareTiles()
	if err := w.planRanged(spec); err != nil {
		return fmt.Errorf("stopped at generation %d: %w", w.generation, err)
	}
	return nil
}

// planRanged plans the cells within range of a change.
func (w *World) planRanged(spec passSpec) error {
	windows := map[key]tile.Box{}
	var missing []key
	for _, from := range w.awake {
		for k, part := range w.partsUnder(from.rect(from.Changed.Grow(spec.halo))) {
			if windows[k].Empty() && w.byKey[k] == nil {
				missing = append(missing, k)
			}
			windows[k] = windows[k].Union(part.Box.Move(-part.DX, -part.DY))
		}
	}
	if err := w.allocate(missing); err != nil {
		return err
	}
	w.maybeSpare += len(missing)
	for k, window := range windows {
		w.plan.include(w.byKey[k], window)
	}
	w.plan.validFor = 1
	return w.finishPlan(spec)
}

// find is the backend's tile.Finder.
func (t *tiles) find(x, y int64, width, height int32) (moves []tile.Move) {
	for k, part := range t.partsUnder(patterns.Rect{X: x, Y: y, Width: int64(width), Height: int64(height)}) {
		if n := t.byKey[k]; n != nil {
			part.From = n.slot()
			moves = append(moves, part)
		}
	}
	return moves
}

// partsUnder yields the tiles that an area shows, whether they exist or not, each with a move that lacks its slots.
func (t *tiles) partsUnder(area patterns.Rect) iter.Seq2[key, tile.Move] {
	return func(yield func(key, tile.Move) bool) {
		columns := t.columns.under(area.X, int32(area.Width))
		for _, row := range t.rows.under(area.Y, int32(area.Height)) {
			for _, column := range columns {
				inTile := tile.Box{X0: column.from, Y0: row.from, X1: column.to, Y1: row.to}
				move := tile.Move{Box: inTile.Move(-column.by, -row.by), DX: -column.by, DY: -row.by}
				if !yield(key{column.index, row.index}, move) {
					return
				}
			}
		}
	}
}

// under cuts a range into the pieces of tiles that it shows. Beyond a wall there are none.
func (a axis) under(start int64, length int32) []piece {
	from, to := int64(0), int64(length)
	if a.bounded() && a.ends == wall {
		from, to = max(from, a.first-start), min(to, a.first+a.size-start)
	}
	if a.ends == wrap {
		start = a.first + ((start-a.first)%a.size+a.size)%a.size
	}
	return a.moved(start, int32(from), int32(to), 0)
}
