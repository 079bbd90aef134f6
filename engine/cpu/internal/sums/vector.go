package sums

// This file keeps the table in vectors, whose lanes are just wide enough for a count. A row of cells is cut into the
// same lanes, and a row of the table has a plane for each bit of a lane: plane j has the entries of the cells
// that are bit j of theirs. So cells go in, and marks come out, by a shift and a mask.

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/machine"
)

// The pointers of the loops.
const (
	cellsBase  machine.Base = iota // a row of a bitmap
	beforeBase                     // for each of its words, the live cells to the left, in every lane
	upperBase                      // two rows of the table
	lowerBase
	countsBase
)

type loops struct {
	laneBits, stride int
	ones             uint64 // has the lowest bit of each lane
	add, subtract    logic.Op

	addRow, mark *machine.Loop
	bands        []*machine.Loop
	// limits has two vectors for each span. Added to a count, they flip its top bit if it has reached the span, and
	// if it has passed it.
	limits [][]byte
}

func (r *Rule) compile(laneBits int, target machine.Target) *loops {
	l := &loops{laneBits: laneBits, stride: r.stride, ones: math.MaxUint64 / (1<<laneBits - 1)}
	switch laneBits {
	case 8:
		l.add, l.subtract = machine.Add8, machine.Subtract8
	case 16:
		l.add, l.subtract = machine.Add16, machine.Subtract16
	default:
		l.add, l.subtract = machine.Add32, machine.Subtract32
	}
	l.addRow = target.Compile(l.addRowBody())
	if l.addRow.Interpreted() {
		return nil
	}
	l.mark = target.Compile(l.markBody())
	l.bands = append(l.bands, target.Compile(l.bandBody(r.Margin, r.bands[0].Reach, true)))
	byReach := map[int]*machine.Loop{}
	for _, band := range r.bands[1:] {
		if byReach[band.Reach] == nil {
			byReach[band.Reach] = target.Compile(l.bandBody(r.Margin, band.Reach, false))
		}
		l.bands = append(l.bands, byReach[band.Reach])
	}
	for _, span := range r.spans {
		l.limits = append(l.limits, l.limitsOf(span))
	}
	return l
}

func (l *loops) tops() uint64 { return l.ones << (l.laneBits - 1) }

func (l *loops) limitsOf(span automaton.Span) (limits []byte) {
	for _, limit := range []int{span.Least, span.Most + 1} {
		for range machine.WidestVector / 8 {
			limits = binary.LittleEndian.AppendUint64(limits, l.tops()-l.ones*uint64(limit))
		}
	}
	return limits
}

// entry is where a row has that of a column, and of every column that is whole lanes further.
func (l *loops) entry(row machine.Base, column int) machine.Address {
	return row.At(column%l.laneBits*l.stride + column/l.laneBits*l.laneBits/8)
}

func constant(b *machine.Body, word uint64) logic.Signal {
	return b.Constant(binary.LittleEndian.AppendUint64(nil, word)...)
}

// beforeEachByte counts the cells in the earlier bytes of its word.
func beforeEachByte(b *machine.Body, cells logic.Signal) logic.Signal {
	counts := cells
	for i, mask := range []byte{0x55, 0x33, 0x0f} {
		upper := b.ShiftLanes(machine.Right64, counts, 1<<i)
		counts = b.Calculate(machine.Add8, b.And(counts, b.Constant(mask)), b.And(upper, b.Constant(mask)))
	}
	for shift := 8; shift < 64; shift *= 2 {
		counts = b.Calculate(machine.Add8, counts, b.ShiftLanes(machine.Left64, counts, shift))
	}
	return b.ShiftLanes(machine.Left64, counts, 8)
}

func (l *loops) addRowBody() *machine.Body {
	b := machine.NewBody()
	cells := b.Load(cellsBase.At(0))
	sum := b.Calculate(l.add, b.Load(beforeBase.At(0)), b.And(beforeEachByte(b, cells), constant(b, 0xff*l.ones)))
	for j := range l.laneBits {
		sum = b.Calculate(l.add, sum, b.And(cells, constant(b, l.ones)))
		b.Store(b.Calculate(l.add, sum, b.Load(l.entry(upperBase, j))), l.entry(lowerBase, j))
		cells = b.ShiftLanes(machine.Right64, cells, 1)
	}
	return b
}

// bandBody adds a rectangle to each count, or begins the count with it.
func (l *loops) bandBody(margin, reach int, isFirst bool) *machine.Body {
	b := machine.NewBody()
	for j := range l.laneBits {
		left, right := margin+j-reach-1, margin+j+reach
		count := b.Calculate(l.subtract, b.Load(l.entry(lowerBase, right)), b.Load(l.entry(lowerBase, left)))
		count = b.Calculate(l.subtract, count, b.Load(l.entry(upperBase, right)))
		count = b.Calculate(l.add, count, b.Load(l.entry(upperBase, left)))
		if !isFirst {
			count = b.Calculate(l.add, count, b.Load(l.entry(countsBase, j)))
		}
		b.Store(count, l.entry(countsBase, j))
	}
	return b
}

func (l *loops) markBody() *machine.Body {
	b, marks := machine.NewBody(), logic.False
	reached, passed := b.Load(machine.Fixed.At(0)), b.Load(machine.Fixed.At(machine.WidestVector))
	for j := range l.laneBits {
		count := b.Load(l.entry(countsBase, j))
		within := b.Xor(b.Calculate(l.add, count, reached), b.Calculate(l.add, count, passed))
		marks = b.Or(b.ShiftLanes(machine.Right64, marks, 1), b.And(within, constant(b, l.tops())))
		b.Compute(marks)
	}
	b.Store(b.Or(marks, b.Load(cellsBase.At(0))), cellsBase.At(0))
	return b
}

// vectorScratch is the rowCounter that runs the loops.
type vectorScratch struct {
	*Rule
	region                *Region
	table, counts, before []byte
	rows                  int // of the table that are kept
	// edgesOnly is for a large square, whose rows would not fit the cache. Only the two at its edges are kept,
	// and each is brought up to date in place.
	edgesOnly bool
	// Each loop keeps its constants in a memory of its own.
	adding, counting, marking machine.Memory
}

func (s *vectorScratch) start(r *Rule, g *Region) *vectorScratch {
	s.Rule, s.region = r, g
	s.rows, s.edgesOnly = r.tableRows(), len(r.bands) == 1 && r.loops.laneBits == 32
	if s.edgesOnly {
		s.rows = 2
	}
	s.table = sized(s.table, s.rows*s.rowBytes()+r.stride) // the last vectors of a row read on beyond it
	s.counts, s.before = sized(s.counts, s.rowBytes()), sized(s.before, r.stride)
	clear(s.table[:2*s.rowBytes()])
	s.adding.Point(beforeBase, s.before)
	s.counting.Point(countsBase, s.counts)
	s.marking.Point(countsBase, s.counts)
	return s
}

func (s *vectorScratch) rowBytes() int { return s.loops.laneBits * s.stride }

func (s *vectorScratch) tableRow(y int) []byte {
	return s.table[int(uint32(y)%uint32(s.rows))*s.rowBytes():]
}

func (s *vectorScratch) addRow(y int) {
	if s.edgesOnly {
		s.addCells(y, s.tableRow(1), s.tableRow(1))
	} else {
		s.addCells(y, s.tableRow(y), s.tableRow(y+1))
	}
}

// addCells makes a row of the table from the one above it, and a row of Alive.
func (s *vectorScratch) addCells(y int, upper, lower []byte) {
	cells := s.region.Alive.From(0, y)[:(s.region.width+2*s.Margin)/8]
	s.loops.countBefore(s.before, cells)
	s.adding.Point(cellsBase, cells)
	s.adding.Point(upperBase, upper)
	s.adding.Point(lowerBase, lower)
	s.loops.addRow.Run(&s.adding, len(cells))
}

func (l *loops) countBefore(before, cells []byte) {
	ones, lane := l.ones, uint64(1)<<l.laneBits-1
	var earlier uint64
	for at := 0; at < len(cells); at += 8 {
		binary.LittleEndian.PutUint64(before[at:at+8], earlier&lane*ones)
		earlier += uint64(bits.OnesCount64(binary.LittleEndian.Uint64(cells[at : at+8])))
	}
}

func (s *vectorScratch) count(top int) {
	if s.edgesOnly {
		s.countBand(0, s.tableRow(0), s.tableRow(1))
		s.addCells(top, s.tableRow(0), s.tableRow(0))
		return
	}
	for i, band := range s.bands {
		s.countBand(i, s.tableRow(top+s.reach+band.Top), s.tableRow(top+s.reach+band.Bottom+1))
	}
}

func (s *vectorScratch) countBand(band int, upper, lower []byte) {
	s.counting.Point(upperBase, upper)
	s.counting.Point(lowerBase, lower)
	s.loops.bands[band].Run(&s.counting, s.region.width/8)
}

func (s *vectorScratch) mark(row []byte, span int) {
	s.marking.Point(cellsBase, row)
	s.marking.Point(machine.Fixed, s.loops.limits[span])
	s.loops.mark.Run(&s.marking, s.region.width/8)
}
