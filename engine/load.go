package engine

import (
	"cmp"
	"errors"

	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
)

// Load replaces everything with a copy of the pattern. If it fails, the world
// stays as it was.
func (w *World) Load(p *patterns.Pattern) error { return w.LoadSoup(p, nil) }

// LoadSoup is Load with a soup laid over the pattern, unless that is nil. Neither needs
// the memory of two large worlds at once.
func (w *World) LoadSoup(p *patterns.Pattern, soup *patterns.Soup) error {
	if err := cmp.Or(checkFamily(p.Rule), p.Validate()); err != nil {
		return err
	}
	if soup != nil {
		if err := soup.Validate(p.Rule.World); err != nil {
			return err
		}
	}
	populate := func(w *World) error {
		if err := w.Paste(p.Cells); err != nil || soup == nil {
			return err
		}
		return w.Fill(*soup)
	}
	kind, needed := tile.KindOf(p.Rule, p.Colored), w.tilesFor(p, soup)
	bytes := needed * float64(kind.Bytes())
	held := float64(int64(len(w.bySlot)) * w.kind.Bytes())
	switch {
	case bytes > float64(w.budget()):
		return &MemoryError{Need: bytes, Limit: w.budget(), kind: kind}
	case w.Err() != nil || bytes < held/4:
		// A much smaller world gives the storage back.
	case kind == w.kind && p.Rule.World == w.rule.World && view.GroupsOf(p.Rule) == w.groups:
		return w.reload(p, needed, populate)
	case bytes+held > float64(w.budget()):
		return w.rebuild(p, populate)
	}
	return w.become(build(w.device, p, w.options, populate))
}

// tilesFor counts the tiles that a start needs.
func (w *World) tilesFor(p *patterns.Pattern, soup *patterns.Soup) (count float64) {
	t, covered := newTiles(p.Rule.World), patterns.Rect{}
	if w.needsEveryTile(p.Rule) {
		return t.countUnder(t.extent)
	}
	if soup != nil {
		count, covered = t.countUnder(soup.Area), soup.Area
	}
	keys := map[key]bool{}
	addTiles := func(cells *patterns.Grid) {
		for area := range cells.Areas() {
			for k := range t.keysUnder(area) {
				box := tile.Box{X1: t.columns.side(k.column), Y1: t.rows.side(k.row)}
				if rectOf(box, t.columns.start(k.column), t.rows.start(k.row)).Intersect(covered).Empty() {
					keys[k] = true
				}
			}
		}
	}
	addTiles(p.Cells)
	addTiles(ignitedBy(soup, p.Rule))
	return count + float64(len(keys))
}

// reload reuses the world's storage. Once there is room, only a broken device can fail it.
func (w *World) reload(p *patterns.Pattern, needed float64, populate func(*World) error) error {
	w.dropPlan()
	if err := w.reserve(needed - float64(w.slotsInUse())); err != nil {
		return err
	}
	slots := len(w.bySlot)
	w.tiles = newTiles(p.Rule.World)
	w.addSlots(slots)
	w.generation = p.Generation
	w.computed, w.deviceTime = 0, 0
	if err := w.SetRule(p.Rule, p.Seed); err != nil {
		return err
	}
	return populate(w)
}

// rebuild frees the world's storage first, and keeps its cells on the host in case the
// device then refuses the new one.
func (w *World) rebuild(p *patterns.Pattern, populate func(*World) error) error {
	old, err := w.Pattern()
	if err != nil {
		return err
	}
	w.Close()
	if err = w.become(build(w.device, p, w.options, populate)); err != nil {
		return errors.Join(err, w.become(New(w.device, old, w.options)))
	}
	return nil
}

// become replaces the world with another, unless making that has failed.
func (w *World) become(other *World, err error) error {
	if err == nil {
		w.Close()
		*w = *other
		w.backend.SetFinder(w.find) // The one that it has looks in the other's tiles.
	}
	return err
}
