package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/lifegl/lifegl/internal/memory"
	"github.com/lifegl/lifegl/internal/noise"
	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/patterns"
)

// MemoryError reports that a world would outgrow its budget or its device. The
// world is intact, at a whole generation.
type MemoryError struct {
	Need  float64 // bytes of cell storage
	Limit int64

	ofDevice bool
	kind     tile.Kind
}

func (e *MemoryError) Error() string {
	need, limit := memory.Format(e.Need), memory.Format(float64(e.Limit))
	if need == limit {
		need = "more than " + need
	}
	side := int64(math.Sqrt(float64(e.Limit/e.kind.Bytes()))) * tile.Side
	if e.ofDevice {
		return fmt.Sprintf("the world needs %s of memory, and this device holds at most %s (a %dx%d torus) whatever --max-memory says; try --engine cpu", need, limit, side, side)
	}
	return fmt.Sprintf("the world needs %s of memory, and the budget is %s (a %dx%d torus); raise it with --max-memory", need, limit, side, side)
}

// budgetSlots counts slot 0 on top, so that a budget holds as many tiles as it says.
func (w *World) budgetSlots() int {
	return int(min(w.options.MaxMemory/w.kind.Bytes(), 1<<28)) + 1
}

// reserve makes sure that there are free slots for that many more tiles.
func (w *World) reserve(more float64) error {
	need := float64(len(w.byKey)) + more
	most := min(w.budgetSlots(), w.limits.Slots)
	if need+1 > float64(most) {
		err := &MemoryError{Need: need * float64(w.kind.Bytes()), Limit: w.options.MaxMemory, kind: w.kind}
		if w.limits.Slots < w.budgetSlots() {
			err.Limit, err.ofDevice = int64(most-1)*w.kind.Bytes(), true
		}
		return err
	}
	had := len(w.bySlot)
	if int(need)+1 <= had {
		return nil
	}
	// A dense world gets its size in one go. A growing one gets spare room, at
	// least for two rings of tiles, because on a GPU each growth is a copy.
	capacity := int(need) + 1
	if !w.rule.World.Finite() {
		capacity += 9 * int(math.Sqrt(need))
	}
	capacity = min(max(capacity, had+had/2, 16), most)
	if err := w.backend.Grow(capacity); err != nil {
		return err
	}
	w.bySlot = append(w.bySlot, make([]*node, capacity-had)...)
	for slot := capacity - 1; slot >= max(had, 1); slot-- {
		w.free = append(w.free, tile.Slot(slot))
	}
	return nil
}

// allocate creates those of the tiles that do not exist yet: all, or none.
func (w *World) allocate(keys []key) error {
	missing := map[key]bool{}
	for _, k := range keys {
		if w.byKey[k] == nil {
			missing[k] = true
		}
	}
	if err := w.reserve(float64(len(missing))); err != nil {
		return err
	}
	places := make([]tile.Place, 0, len(missing))
	for _, k := range keys {
		if w.byKey[k] == nil {
			places = append(places, tile.Place{Slot: w.add(k).slot, Box: tile.Whole})
		}
	}
	w.fill(places, 0, noise.Soup{})
	w.fill(places, 1, noise.Soup{})
	return nil
}

// cover allocates every tile under an area and returns them.
func (w *World) cover(area patterns.Rect) ([]*node, error) {
	// Count first: an absurd area must be refused without being walked.
	if err := w.reserve(w.countUnder(area) - float64(len(w.within(area)))); err != nil {
		return nil, err
	}
	if err := w.allocate(slices.Collect(w.keysUnder(area))); err != nil {
		return nil, err
	}
	return w.within(area), nil
}

// sweep frees the tiles that are asleep and empty.
func (w *World) sweep() {
	w.dozed = 0
	if w.needsEveryTile(w.rule) {
		return
	}
	w.measure(func(n *node) bool { return n.changed.Empty() })
	for n := range w.all() {
		if n.changed.Empty() && n.summary.Bounds.Empty() && w.Err() == nil {
			w.remove(n)
		}
	}
}
