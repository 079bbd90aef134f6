package sim

import (
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/device/hashlife"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

const (
	// quickToExpand is the bytes of tiles up to which a pattern starts on them, whatever it is like.
	quickToExpand = 8 << 20
	// regularCompression is how many times smaller than its tiles a tree must be to count as regular.
	regularCompression = 16
)

// startOnTreeIfItSuits does that for a large pattern that is regular, or that is a tree and too large to expand.
func (w *Simulation) startOnTreeIfItSuits(p *patterns.Pattern) (started bool, err error) {
	if runs := hashlife.Check(p.Rule, p.Colored) == nil; !runs {
		return false, nil
	}
	asTiles := tilesOf(p) * float64(tile.KindOf(p.Rule, false).Bytes())
	budget := w.budgetIn(onTree)
	mustStayATree := p.Tree != nil && asTiles > float64(budget/2)
	if !mustStayATree && asTiles <= quickToExpand {
		return false, nil
	}
	room := budget
	if !mustStayATree {
		room = w.roomIfRegular(asTiles)
	}
	made, err := newTree(p.Stream(), room)
	if err != nil && mustStayATree {
		return false, err
	}
	if err != nil {
		return false, nil //nolint:nilerr // if the cells are at fault, tiles will say so too
	}
	made.SetBudget(budget)
	w.Universe, w.location = made, onTree
	w.treeChoice.announced = true // by Announcement
	return true, nil
}

// roomIfRegular is a budget in which making a tree fails early, unless its cells are regular. They take
// so many bytes as tiles.
func (w *Simulation) roomIfRegular(asTiles float64) int64 {
	const shareForNodes = 0.75
	return min(w.budgetIn(onTree), int64(asTiles/regularCompression/shareForNodes)+1)
}

// tilesOf counts the tiles in which a pattern has cells.
func tilesOf(p *patterns.Pattern) float64 {
	if p.Tree != nil {
		return quad.Tree(*p.Tree).Summary().Tiles
	}
	tiles := map[patterns.Point]bool{}
	for area := range p.Cells.Areas() {
		tiles[patterns.Point{X: area.X &^ (tile.Side - 1), Y: area.Y &^ (tile.Side - 1)}] = true
	}
	return float64(len(tiles))
}
