package cpu

import (
	"encoding/binary"
	"slices"

	"github.com/lifegl/lifegl/engine/cpu/internal/draw"
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/internal/device/small"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

// drawPlan lays out a small world of the three-state rule as columns, with one more on each side.
type drawPlan struct {
	small.Shape
	target machine.Target
	rim    rim
}

func newDrawPlan(shape small.Shape, target machine.Target) *drawPlan {
	place := func(plane int, cell small.Spot) bitPlace {
		x := cell.X + draw.Width
		return bitPlace{x/draw.Width*draw.ColumnBytes + draw.Offset(plane, cell.Y) + x%draw.Width/8, x % 8}
	}
	var moves rimBuilder
	for to := range shape.Rim() {
		from, found := shape.Source(to)
		for plane := 0; found && plane < shape.Planes; plane++ {
			moves.add(place(plane, to), place(plane, from))
		}
	}
	return &drawPlan{shape, target, moves.build()}
}

func (p *drawPlan) columns() int { return (p.RowWords() + 1) / 2 }

// drawBench steps such a world.
type drawBench struct {
	*drawPlan
	drawer    *draw.Drawer
	now, next draw.Columns
	chances   *tile.Chances // those of the rule
	rule      *draw.Rule
}

func (p *drawPlan) newBench() bench {
	columns := p.columns() + 2
	return &drawBench{
		drawPlan: p, drawer: draw.NewDrawer(), now: draw.NewColumns(columns), next: draw.NewColumns(columns),
	}
}

func (b *drawBench) run(t *small.Turn, cells small.Image) (steps int32) {
	if t.Rule.Chances != b.chances {
		b.chances, b.rule = t.Rule.Chances, draw.NewRule(t.Rule.Chances, b.target)
	}
	b.eachWord(cells, func(word *uint32, place []byte) { binary.LittleEndian.PutUint32(place, *word) })
	for steps < t.Steps {
		restless := b.step(t, t.Generation+int64(steps))
		steps++
		if t.Flags&small.StopIfEmpty != 0 && b.empty() {
			break
		}
		if !restless {
			steps = t.Steps
		}
	}
	b.eachWord(cells, func(word *uint32, place []byte) { *word = binary.LittleEndian.Uint32(place) })
	return steps
}

// eachWord visits the words of an image, with their places in the current generation.
func (b *drawBench) eachWord(cells small.Image, visit func(word *uint32, place []byte)) {
	_, height := b.Size()
	for plane := range b.Planes {
		for y := range height {
			row := b.Row(cells, plane, y)
			for i := range row {
				visit(&row[i], b.now.From(1+i/2).Rows(plane, y, y+1)[i%2*4:])
			}
		}
	}
}

// step reports whether any cell had a chance to change.
func (b *drawBench) step(t *small.Turn, generation int64) (restless bool) {
	width, height := b.Size()
	extent := patterns.Extent(b.World)
	keys := draw.Generation{
		ColumnsKey: noise.Absorb(t.ColumnsKey, generation), RowsKey: noise.Absorb(t.RowsKey, generation),
	}
	b.rim.fill(b.now)
	b.drawer.Begin(b.rule, keys, extent.Y, height)
	for column := range b.columns() {
		x, next := column*draw.Width, b.next.From(1+column)
		box := b.drawer.Step(next, b.now.From(column), extent.X+int64(x), width-x)
		restless = restless || !box.Empty()
		for plane := range b.Planes {
			next.SetWord(plane, height, 0) // which no rim would do beyond a wall
		}
	}
	b.now, b.next = b.next, b.now
	return restless
}

func (b *drawBench) empty() bool {
	_, height := b.Size()
	for column := range b.columns() {
		for plane := range b.Planes {
			rows := b.now.From(1+column).Rows(plane, 0, height)
			if slices.ContainsFunc(rows, func(cells byte) bool { return cells != 0 }) {
				return false
			}
		}
	}
	return true
}
