package object

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lifegl/lifegl/patterns"
)

// Species is the objects that are one and the same, but for their place, their phase and the way that they face.
type Species struct {
	Apgcode string
	Members []Object
}

// namedPiece is a piece of an object, with what tells its species.
type namedPiece struct {
	Object
	apgcode, shape string
}

// Classify sorts the pieces of objects into species, the commonest first. Unlike Count, it tells apart
// those that share an apgcode, as they do under more than two states.
func (s *Space) Classify(ctx context.Context, objects []Object) (all []Species) {
	type example struct {
		whole  *Object
		pieces []namedPiece
	}
	examples, indices := map[string]example{}, map[string]int{}
	for i := range objects {
		o := &objects[i]
		key := string(s.shapeKey(o.Cells, o.Generation))
		like, known := examples[key]
		if !known || key == "" {
			like = example{whole: o, pieces: s.namedPieces(ctx, o)}
			examples[key] = like
		}
		for _, piece := range like.pieces {
			if _, known := indices[piece.shape]; !known {
				indices[piece.shape] = len(all)
				all = append(all, Species{Apgcode: piece.apgcode})
			}
			species := &all[indices[piece.shape]]
			species.Members = append(species.Members, piece.movedAs(like.whole, o))
		}
	}
	slices.SortStableFunc(all, func(a, b Species) int {
		return cmp.Or(len(b.Members)-len(a.Members), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return all
}

// movedAs returns the piece of one object that this one is of another, which has the same shape.
func (o *Object) movedAs(from, to *Object) Object {
	by := patterns.Point{X: to.Cells[0].X - from.Cells[0].X, Y: to.Cells[0].Y - from.Cells[0].Y}
	moved := *o
	moved.Cells, moved.Box = o.Cells.AppendMoved(nil, by), shifted(o.Box, by.X, by.Y)
	moved.Generation += to.Generation - from.Generation
	return moved
}

func (s *Space) namedPieces(ctx context.Context, o *Object) (named []namedPiece) {
	for _, piece := range s.split(ctx, o) {
		code := s.apgcode(&piece)
		shape := code
		if !s.spellsCells() {
			shape += s.leastShape(&piece)
		}
		named = append(named, namedPiece{Object: piece, apgcode: code, shape: shape})
	}
	return named
}

// leastShape is the first in the alphabet of the texts of all an object's phases, turned in every way.
func (s *Space) leastShape(o *Object) (least string) {
	for _, phase := range s.Phases(o) {
		box, turned := phase.Bounds(), make(Cells, len(phase))
		for _, turn := range s.symmetries() {
			for i, cell := range phase {
				x, y := turn.Apply(int32(cell.X-box.X), int32(cell.Y-box.Y))
				turned[i] = Cell{X: int64(x), Y: int64(y), State: cell.State}
			}
			corner := turned.Sorted().Bounds()
			text := fmt.Sprint(turned.AppendMoved(nil, patterns.Point{X: -corner.X, Y: -corner.Y}))
			if least == "" || text < least {
				least = text
			}
		}
	}
	return least
}
