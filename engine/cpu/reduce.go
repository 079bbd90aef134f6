package cpu

import (
	"math/bits"

	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/internal/view"
)

func (b *backend) Measure(slots []tile.Slot, side int, withColors bool, into []tile.Summary) {
	b.each(len(slots), len(slots) > 64, func(_ *worker, i int) {
		s := b.slots[slots[i]]
		var summary tile.Summary
		for state := range s.planes[side] {
			count, bounds := s.planes[side][state].measure()
			summary.Count[state], summary.Bounds = count, summary.Bounds.Union(bounds)
		}
		if withColors {
			m := b.mixture(s, side, summary.Bounds, 1)
			summary.ColorSum = [3]uint32{uint32(m.Red), uint32(m.Green), uint32(m.Blue)}
		}
		into[i] = summary
	})
}

func (p *plane) measure() (count uint32, bounds tile.Box) {
	var columns [tile.Words]uint64
	top, bottom := int32(tile.Side), int32(0)
	for y := range int32(tile.Side) {
		a, b, c, d := p.word(y, 0), p.word(y, 1), p.word(y, 2), p.word(y, 3)
		if a|b|c|d != 0 {
			count += uint32(bits.OnesCount64(a) + bits.OnesCount64(b) + bits.OnesCount64(c) + bits.OnesCount64(d))
			columns = [tile.Words]uint64{columns[0] | a, columns[1] | b, columns[2] | c, columns[3] | d}
			top, bottom = min(top, y), y+1
		}
	}
	return count, tile.Around(&columns, top, bottom)
}

// count looks at every so many rows of a box.
func (p *plane) count(box tile.Box, every int32) uint64 {
	n := 0
	for w := box.X0 / 64; w*64 < box.X1; w++ {
		mask := box.Mask(w * 64)
		for y := box.Y0; y < box.Y1; y += every {
			n += bits.OnesCount64(p.word(y, w) & mask)
		}
	}
	return uint64(n)
}

// mixture sums the colours of the cells in every so many rows of a box.
func (b *backend) mixture(s storage, side int, box tile.Box, every int32) view.Mixture {
	var m view.Mixture
	planes := s.planes[side]
	if b.kind == tile.ThreeState {
		m.Add(view.Blue, planes[0].count(box, every))
		m.Add(view.Red, planes[1].count(box, every))
		return m
	}
	for w := box.X0 / 64; w*64 < box.X1; w++ {
		mask := box.Mask(w * 64)
		for y := box.Y0; y < box.Y1; y += every {
			for rest := planes[0].word(y, w) & mask; rest != 0; rest &= rest - 1 {
				m.Add(s.colors[y][w*64+int32(bits.TrailingZeros64(rest))], 1)
			}
		}
	}
	return m
}

func (b *backend) Sample(l view.Lattice, pages []tile.Page, side int, into *view.Blocks) {
	into.Reset(l)
	visible := tile.Box{X1: int32(l.Columns << l.Level), Y1: int32(l.Rows << l.Level)}
	b.each(len(pages), true, func(_ *worker, i int) {
		page := pages[i]
		left := page.Column * view.PageSide
		tileX, tileY := page.X-left, page.Y-page.Top
		part := tile.Box{X1: view.PageSide, Y1: view.PageSide}.Move(left, page.Top).Intersect(visible.Move(-tileX, -tileY))
		for y := part.Y0; y < part.Y1; y += 1 << l.Level {
			first := int(tileY+y)>>l.Level*l.Columns + int(tileX+part.X0)>>l.Level
			b.inkRow(&b.slots[page.Slot], side, &l, tile.Box{X0: part.X0, Y0: y, X1: part.X1, Y1: y + 1<<l.Level}, into.Inks[first:])
		}
	})
}

// inkRow inks a strip of a tile that is one block high, skipping empty blocks.
func (b *backend) inkRow(s *storage, side int, l *view.Lattice, strip tile.Box, inks []uint32) {
	planes, size, every := s.planes[side], int32(1)<<l.Level, int32(1)<<l.Thinning
	var rows [view.PageSide]uint64
	for w := strip.X0 / 64; w*64 < strip.X1; w += max(size/64, 1) {
		occupied, read := uint64(0), rows[:size/every]
		for i := range read {
			y := strip.Y0 + int32(i)*every
			read[i] = planes[0].word(y, w)
			occupied |= read[i] | planes[len(planes)-1].word(y, w)
		}
		if size > 64 {
			occupied = 1 // the block goes on in the next word
		}
		for occupied &= strip.Mask(w * 64); occupied != 0; {
			bit := int32(bits.TrailingZeros64(occupied)) & -size
			x, mask := w*64+bit, (uint64(1)<<size-1)<<bit
			occupied &^= mask
			block, ink := tile.Box{X0: x, Y0: strip.Y0, X1: x + size, Y1: strip.Y1}, &inks[(x-strip.X0)>>l.Level]
			if b.kind != tile.Plain {
				m := b.mixture(*s, side, block, every)
				*ink = m.Ink(l.Level, l.Thinning)
				continue
			}
			live := 0
			for _, row := range read {
				live += bits.OnesCount64(row & mask)
			}
			if block.X0 += 64; size > 64 {
				live += int(planes[0].count(block, every))
			}
			*ink = view.Ink(uint64(live)<<l.Thinning, l.Level, l.CellColor)
		}
	}
}
