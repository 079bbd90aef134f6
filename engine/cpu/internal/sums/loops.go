package sums

// This file keeps the table in vectors, whose lanes are just wide enough for a count. A row of cells is cut into the
// same lanes, and a row of the table has a plane for each bit of a lane: plane j has the entries of the cells
// that are bit j of theirs. So cells go in, and marks come out, by a shift and a mask.

import (
	"encoding/binary"
	"math"
	"slices"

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

	trapezoids []trapezoid
	slants     []int // of the tables, whose rows lie side by side

	addRow, mark *machine.Loop
	count        []*machine.Loop // by trapezoid
	// limits has two vectors for each span. Added to a count, they flip its top bit if it has reached the span, and
	// if it has passed it.
	limits [][]byte
}

func (r *Rule) compile(ranged *automaton.Ranged, target machine.Target) *loops {
	laneBits := ranged.LaneBits()
	l := &loops{laneBits: laneBits, stride: r.stride, ones: math.MaxUint64 / (1<<laneBits - 1)}
	l.trapezoids, l.slants = trapezoidsOf(ranged)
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
	l.count = append(l.count, target.Compile(l.countBody(r.Margin, l.trapezoids[0].outline(), true)))
	byOutline := map[outline]*machine.Loop{}
	for _, t := range l.trapezoids[1:] {
		if byOutline[t.outline()] == nil {
			byOutline[t.outline()] = target.Compile(l.countBody(r.Margin, t.outline(), false))
		}
		l.count = append(l.count, byOutline[t.outline()])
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

// entry is where a row has that of a column, and of every column that is whole lanes further. A row begins with a
// spare vector, since the column may be -1.
func (l *loops) entry(row machine.Base, slant, column int) machine.Address {
	column += 8 * machine.WidestVector
	plane := slices.Index(l.slants, slant)*l.laneBits + column%l.laneBits
	return row.At(plane*l.stride + column/l.laneBits*l.laneBits/8)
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
		for _, slant := range l.slants {
			b.Store(b.Calculate(l.add, sum, b.Load(l.entry(upperBase, slant, j-slant))), l.entry(lowerBase, slant, j))
		}
		cells = b.ShiftLanes(machine.Right64, cells, 1)
	}
	return b
}

// countBody adds a trapezoid to each count, or begins the count with it.
func (l *loops) countBody(margin int, o outline, isFirst bool) *machine.Body {
	b := machine.NewBody()
	for j := range l.laneBits {
		between := func(row machine.Base, reach int) logic.Signal {
			left, right := l.entry(row, -o.widening, margin+j-reach-1), l.entry(row, o.widening, margin+j+reach)
			return b.Calculate(l.subtract, b.Load(right), b.Load(left))
		}
		count := b.Calculate(l.subtract, between(lowerBase, o.lower), between(upperBase, o.upper))
		if !isFirst {
			count = b.Calculate(l.add, count, b.Load(countsBase.At(j*l.stride)))
		}
		b.Store(count, countsBase.At(j*l.stride))
	}
	return b
}

func (l *loops) markBody() *machine.Body {
	b, marks := machine.NewBody(), logic.False
	reached, passed := b.Load(machine.Fixed.At(0)), b.Load(machine.Fixed.At(machine.WidestVector))
	for j := range l.laneBits {
		count := b.Load(countsBase.At(j * l.stride))
		within := b.Xor(b.Calculate(l.add, count, reached), b.Calculate(l.add, count, passed))
		marks = b.Or(b.ShiftLanes(machine.Right64, marks, 1), b.And(within, constant(b, l.tops())))
		b.Compute(marks)
	}
	b.Store(b.Or(marks, b.Load(cellsBase.At(0))), cellsBase.At(0))
	return b
}
