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
		f.world.Close()
	}
	f.world, err = engine.New(cpu.New(), p, engine.Options{})
	return err
}

// clusters divides cells so that no two parts lie within reach of each other. It returns a number for each
// cell's part, which is less than the number of cells.
func (s *Space) clusters(cells Cells) []int32 {
	parts := make([]int32, len(cells))
	if s.far.failed || s.rule.World.Shape != rule.Plane {
		return parts // there is no telling which may meet
	}
	// Cells within reach lie in the same square of that side, or in neighbouring ones.
	indices := map[patterns.Point]int32{}
	var boxes []patterns.Rect // around the cells of each square
	for i, cell := range cells {
		square := patterns.Point{X: floorDiv(cell.X, s.reach), Y: floorDiv(cell.Y, s.reach)}
		index, known := indices[square]
		if !known {
			index = int32(len(boxes))
			indices[square] = index
			boxes = append(boxes, patterns.Rect{})
		}
		boxes[index] = boxes[index].Union(patterns.Rect{X: cell.X, Y: cell.Y, Width: 1, Height: 1})
		parts[i] = index
	}
	sets := newPartition(len(boxes))
	for square, i := range indices {
		for n := range int64(9) {
			j, known := indices[patterns.Point{X: square.X + n%3 - 1, Y: square.Y + n/3 - 1}]
			if known && !Grown(boxes[i], s.reach).Intersect(boxes[j]).Empty() {
				sets.join(i, j)
			}
		}
	}
	for i := range parts {
		parts[i] = sets.find(parts[i])
	}
	return parts
}

// traceFar is trace for all the cells that come within reach. A cell is born within range of an earlier one, and
// so joins its cluster.
func (s *Space) traceFar(ctx context.Context, cells Cells, span int64, sets partition) (Cells, []int32) {
	labels := []int32(newPartition(len(cells)))
	for t := int64(0); t < span && ctx.Err() == nil; t++ {
		next := s.far.step(cells)
		parts := s.clusters(slices.Concat(cells, next))
		labelOf := slices.Repeat([]int32{absent}, len(parts))
		for i, label := range labels {
			if labelOf[parts[i]] != absent {
				label = sets.join(label, labelOf[parts[i]])
			}
			labelOf[parts[i]] = label
		}
		labels = labels[:0]
		for _, part := range parts[len(cells):] {
			labels = append(labels, labelOf[part])
		}
		cells = next
	}
	return cells, labels
}
