package object

import (
	"context"
	"slices"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// A rule that looks beyond nine cells does not fit a window. The CPU engine steps its cells, and they are divided
// by distance alone.

// farStepper steps lists of cells in a world of its own.
type farStepper struct {
	rule  rule.Rule
	world *engine.World // nil until it is needed
	holds Cells         // what the world has in it
	// failed is set for good once the engine has run out of memory.
	failed bool
}

// step returns no cells if it has failed. Nothing is then proved, since every proof needs cells to come back.
func (f *farStepper) step(cells Cells) Cells {
	if f.failed {
		return nil
	}
	err := f.load(cells)
	if err == nil {
		err = f.world.Step(context.Background(), 1)
	}
	if err != nil {
		f.failed = true
		return nil
	}
	f.holds = CellsOf(f.world.Cells(f.world.Bounds()))
	return f.holds
}

func (f *farStepper) load(cells Cells) (err error) {
	if f.world != nil && slices.Equal(cells, f.holds) {
		return nil
	}
	p := patterns.New(f.rule)
	for _, cell := range cells {
		p.Cells.Set(cell.X, cell.Y, patterns.Cell{State: cell.State})
	}
	if f.world != nil {
		return f.world.Load(p)
	}
	f.world, err = engine.New(cpu.New(), p, engine.Options{})
	return err
}

// footprint is where cells have been. It has a box for each square, with a side of the reach, that they entered.
type footprint struct {
	reach   int64
	indices map[patterns.Point]int32 // by square
	boxes   []patterns.Rect
	// indivisible is set if the boxes do not show all that may meet.
	indivisible bool
}

func (f *footprint) squareOf(cell Cell) patterns.Point {
	return patterns.Point{X: floorDiv(cell.X, f.reach), Y: floorDiv(cell.Y, f.reach)}
}

func (f *footprint) add(cells Cells) {
	for _, cell := range cells {
		i, known := f.indices[f.squareOf(cell)]
		if !known {
			i = int32(len(f.boxes))
			f.indices[f.squareOf(cell)] = i
			f.boxes = append(f.boxes, patterns.Rect{})
		}
		f.boxes[i] = f.boxes[i].Union(patterns.Rect{X: cell.X, Y: cell.Y, Width: 1, Height: 1})
	}
}

// split divides cells of the footprint, so that the parts' own footprints are out of each other's reach.
func (f *footprint) split(cells Cells) []Cells {
	if f.indivisible && len(cells) > 0 {
		return []Cells{cells}
	}
	sets := newPartition(len(f.boxes))
	for square, i := range f.indices {
		for n := range int64(9) {
			j, known := f.indices[patterns.Point{X: square.X + n%3 - 1, Y: square.Y + n/3 - 1}]
			if known && !Grown(f.boxes[i], f.reach).Intersect(f.boxes[j]).Empty() {
				sets.join(i, j)
			}
		}
	}
	labels := make([]int32, len(cells))
	for i, cell := range cells {
		labels[i] = f.indices[f.squareOf(cell)]
	}
	return sets.split(cells, labels)
}

// traceFar steps cells so many generations, and returns the last ones with the footprint of them all.
func (s *Space) traceFar(ctx context.Context, cells Cells, span int64) (Cells, *footprint) {
	trail := &footprint{reach: s.reach, indices: map[patterns.Point]int32{}}
	trail.add(cells)
	for t := int64(0); t < span && ctx.Err() == nil; t++ {
		cells = s.far.step(cells)
		trail.add(cells)
	}
	trail.indivisible = s.far.failed || s.rule.World.Shape != rule.Plane
	return cells, trail
}
