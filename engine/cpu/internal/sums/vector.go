package sums

import (
	"encoding/binary"
	"math/bits"

	"github.com/lifegl/lifegl/internal/device/machine"
)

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
	s.rows, s.edgesOnly = r.tableRows(), len(r.loops.trapezoids) == 1 && r.loops.laneBits == 32
	if s.edgesOnly {
		s.rows = 2
	}
	s.table = sized(s.table, (s.rows+1)*s.rowBytes()) // the last vectors of a row read on beyond it
	s.counts, s.before = sized(s.counts, s.rowBytes()), sized(s.before, r.stride)
	clear(s.table[:2*s.rowBytes()])
	s.adding.Point(beforeBase, s.before)
	s.counting.Point(countsBase, s.counts)
	s.marking.Point(countsBase, s.counts)
	return s
}

func (s *vectorScratch) rowBytes() int {
	return len(s.loops.slants)*s.loops.laneBits*s.stride + machine.WidestVector
}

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
		s.countIn(0, s.tableRow(0), s.tableRow(1))
		s.addCells(top, s.tableRow(0), s.tableRow(0))
		return
	}
	for i, band := range s.loops.trapezoids {
		s.countIn(i, s.tableRow(top+s.reach+band.Top), s.tableRow(top+s.reach+band.Bottom+1))
	}
}

func (s *vectorScratch) countIn(trapezoid int, upper, lower []byte) {
	s.counting.Point(upperBase, upper)
	s.counting.Point(lowerBase, lower)
	s.loops.count[trapezoid].Run(&s.counting, s.region.width/8)
}

func (s *vectorScratch) mark(row []byte, span int) {
	s.marking.Point(cellsBase, row)
	s.marking.Point(machine.Fixed, s.loops.limits[span])
	s.loops.mark.Run(&s.marking, s.region.width/8)
}
