package cpu

import (
	"bytes"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/internal/device/small"
)

// bandLayout lays out a small world so that stepping needs no shift. The world is cut into
// eight bands of rows, and bit i of every byte belongs to band i. A cell's neighbours are
// then the same bit of the bytes around it.
type bandLayout struct {
	small.Shape
	target       machine.Target
	rows, stride int // of a band
	// A step writes length bytes from first, and each plane has size bytes.
	first, length, size int
	inside              []byte // the bits that are cells of the world
	border              border
	loops               *lru.Cache[logic.Rule, func() *machine.Loop]
}

// mostLoops is how many rules stay compiled.
const mostLoops = 256

// aligned makes bytes that begin at a multiple of the widest vector. Go's allocator aligns any block whose
// size is a multiple of 1024 in that way.
func aligned(size int) []byte { return make([]byte, size, roundUp(size, 1024)) }

func newBandLayout(shape small.Shape, target machine.Target) *bandLayout {
	width, height := shape.Size()
	p := &bandLayout{Shape: shape, target: target, rows: (height + 7) / 8, stride: width + 2}
	// Before and after the rows there is room for a row of border, and for words and vectors that overrun it.
	p.first = roundUp(p.stride+1+8, machine.WidestVector)
	p.length = roundUp(p.rows*p.stride, machine.WidestVector)
	p.size = p.first + p.length + roundUp(p.stride+32, machine.WidestVector)
	p.loops, _ = lru.New[logic.Rule, func() *machine.Loop](mostLoops) // it refuses only a size of 0
	p.inside = aligned(p.size)
	moves := newBorderBuilder()
	for band := 0; band*p.rows < height; band++ {
		rows := min(p.rows, height-band*p.rows)
		for row := -1; row <= rows; row++ {
			for x := -1; x <= width; x++ {
				to := bitAddress{at: p.first + row*p.stride + x, bit: band}
				if x >= 0 && x < width && row >= 0 && row < rows {
					p.inside[to.at] |= 1 << band
				} else if from, found := shape.Source(small.Spot{X: x, Y: band*p.rows + row}); found {
					moves.add(to, p.address(from))
				}
			}
		}
	}
	p.border = moves.build()
	return p
}

func (p *bandLayout) address(cell small.Spot) bitAddress {
	return bitAddress{at: p.first + cell.Y%p.rows*p.stride + cell.X, bit: cell.Y / p.rows}
}

// The pointers of a band's loop. The first is at a cell's north-west neighbour.
const (
	liveCells machine.Base = iota
	nextLiveCells
	insideCells
	bandPlanes
)

// loop compiles a rule once. In a finite world no rule alternates.
func (p *bandLayout) loop(r logic.Rule) *machine.Loop {
	compile, known := p.loops.Get(r)
	if !known {
		compile = sync.OnceValue(func() *machine.Loop { return p.target.Compile(p.body(r)) })
		p.loops.Add(r, compile)
	}
	return compile()
}

func (p *bandLayout) body(r logic.Rule) *machine.Body {
	b := machine.NewBody()
	var lines [3]logic.Line
	for row := range lines {
		cell := func(column int) logic.Signal { return b.Load(liveCells.At(row*p.stride + column)) }
		lines[row] = logic.Line{A: cell(0), Cell: cell(1), B: cell(2)}
		if r.Summed {
			lines[row].A, lines[row].B = b.Add(cell(0), cell(2), cell(1))
		}
	}
	var addresses []machine.Address
	for plane := 0; p.Planes > 1 && plane < p.Planes; plane++ {
		addresses = append(addresses, bandPlanes.At(plane*p.size))
	}
	next := r.Next(b.Builder, lines, b.LoadAll(addresses), logic.False)
	// Only a birth could put a cell outside the world, and a birth sets only the lowest plane.
	next[0] = b.And(next[0], b.Load(insideCells.At(0)))
	if p.Planes > 1 {
		next = append(next, r.Alive(b.Builder, next))
	}
	b.StoreAll(next, append(addresses, nextLiveCells.At(0)))
	return b
}

// bandStepper steps a world under a rule that is not random.
type bandStepper struct {
	*bandLayout
	live   [2][]byte // the cells in state 1, now and next
	planes []byte    // if there are several, which change in place
	zeros  []byte    // to compare with
	memory machine.Memory
}

func (p *bandLayout) newStepper() smallStepper {
	return &bandStepper{
		bandLayout: p,
		live:       [2][]byte{aligned(p.size), aligned(p.size)},
		planes:     aligned(p.Planes * p.size),
		zeros:      aligned(p.Planes * p.size),
	}
}

func (b *bandStepper) run(t *small.Turn, cells small.Image) (o small.Outcome) {
	b.spread(b.planes, cells)
	loop := b.loop(t.Rule.Logic)
	now, next := b.live[0], b.live[1]
	// A cell is in state 1 if it is in the lowest plane and in no other.
	copy(now, b.planes)
	for at := b.size; at < len(b.planes); at += 8 {
		store(now, at%b.size, load(now, at%b.size)&^load(b.planes, at))
	}
	b.memory.Point(insideCells, b.inside[b.first:])
	b.memory.Point(bandPlanes, b.planes[b.first:])

	// Just after a step, these bytes hold every cell and nothing of the border.
	from, to := b.first, len(b.planes)-b.size+b.first+b.length
	state := b.planes
	for o.Steps < t.Steps {
		b.border.fill(now)
		b.memory.Point(liveCells, now[b.first-b.stride-1:])
		b.memory.Point(nextLiveCells, next[b.first:])
		loop.Run(&b.memory, b.length)
		now, next = next, now
		if b.Planes == 1 {
			state = now
		}
		o.Steps++
		if t.Flags&small.StopIfEmpty != 0 && bytes.Equal(state[from:to], b.zeros[from:to]) {
			break
		}
	}
	b.gather(cells, state)
	return o
}

// bitsToBytes spreads 8 cells over 8 bytes.
var bitsToBytes = func() (table [256]uint64) {
	for cells := range table {
		for i := range 8 {
			table[cells] |= uint64(cells>>i&1) << (8 * i)
		}
	}
	return table
}()

// spread lays an image out in bands.
func (b *bandStepper) spread(into []byte, cells small.Image) {
	clear(into)
	width, height := b.Size()
	for plane := range b.Planes {
		for y := range height {
			row := b.Row(cells, plane, y)
			start := b.address(small.Spot{Y: y})
			bytes := into[plane*b.size+start.at:]
			for x := 0; x < width; x += 8 {
				store(bytes, x, load(bytes, x)|bitsToBytes[byte(row[x/32]>>(x%32))]<<start.bit)
			}
		}
	}
}

// gather is the inverse of spread.
func (b *bandStepper) gather(cells small.Image, from []byte) {
	width, height := b.Size()
	for plane := range b.Planes {
		for y := range height {
			start := b.address(small.Spot{Y: y})
			pack(b.Row(cells, plane, y), from[plane*b.size+start.at:], start.bit, width)
		}
	}
}

// pack makes a row of an image from one bit of so many bytes.
func pack(row []uint32, bytes []byte, bit, width int) {
	clear(row)
	for x := 0; x < width; x += 8 {
		// The product brings the lowest bits of eight bytes together in its top byte.
		eight := (load(bytes, x) >> bit & lowBits) * 0x0102040810204080 >> 56
		row[x/32] |= uint32(eight) << (x % 32)
	}
	row[len(row)-1] &= ^uint32(0) >> (-width & 31)
}
