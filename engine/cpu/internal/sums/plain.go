package sums

// plainScratch is the rowCounter in Go. It has an entry for each cell.
type plainScratch struct {
	*Rule
	region        *Region
	columns       int
	table, counts []uint32
}

func (s *plainScratch) start(r *Rule, g *Region) *plainScratch {
	s.Rule, s.region, s.columns = r, g, g.width+2*r.Margin
	s.table = sized(s.table, r.tableRows()*s.columns)
	s.counts = sized(s.counts, g.width)
	clear(s.tableRow(0))
	return s
}

func (s *plainScratch) tableRow(y int) []uint32 {
	return s.table[y%s.tableRows()*s.columns:][:s.columns]
}

func (s *plainScratch) addRow(y int) {
	cells, above, row := s.region.Alive.From(0, y), s.tableRow(y), s.tableRow(y+1)
	var sum uint32
	for x := range row {
		sum += uint32(cells[x>>3] >> (x & 7) & 1)
		row[x] = above[x] + sum
	}
}

func (s *plainScratch) count(top int) {
	counts := s.counts
	clear(counts)
	for _, band := range s.bands {
		upper, lower := s.tableRow(top+s.reach+band.Top), s.tableRow(top+s.reach+band.Bottom+1)
		left, right := s.Margin-band.Reach-1, s.Margin+band.Reach
		for x := range counts {
			counts[x] += lower[x+right] - lower[x+left] - upper[x+right] + upper[x+left]
		}
	}
}

func (s *plainScratch) mark(row []byte, span int) {
	least, most := uint32(s.spans[span].Least), uint32(s.spans[span].Most)
	for x, count := range s.counts {
		isOutside := ((count - least) | (most - count)) >> 31
		row[x>>3] |= byte(1-isOutside) << (x & 7)
	}
}
