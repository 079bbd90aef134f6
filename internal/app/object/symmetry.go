package object

import (
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// symmetriesOf returns the turns and mirrorings that a rule cannot tell apart: up to eight for squares,
// and twelve for hexagons. It tries all 81 matrices whose entries are -1, 0 or 1. Of a rule that is not tabulated,
// it knows none but standing still.
func symmetriesOf(r rule.Rule) (all []tile.Turn) {
	if !isTabulated(r) {
		return []tile.Turn{{RightX: 1, DownY: 1}}
	}
	for n := range int8(81) {
		t := tile.Turn{RightX: n%3 - 1, DownX: n/3%3 - 1, RightY: n/9%3 - 1, DownY: n/27 - 1}
		if determinant := t.RightX*t.DownY - t.DownX*t.RightY; determinant*determinant == 1 && t.Preserves(r) {
			all = append(all, t)
		}
	}
	return all
}
