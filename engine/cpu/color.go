package cpu

import (
	"encoding/binary"
	"math/bits"

	"github.com/lifegl/lifegl/internal/tile"
)

// colorBirths blends a colour for each newborn, in place: it writes only cells
// that were dead and reads only cells that were alive.
func (b *backend) colorBirths(job *tile.Job, changed tile.Box, before, after *plane, parents *sheet, l *layout) {
	colors := b.slots[job.Slots[tile.Self]].colors
	for y := changed.Y0; y < changed.Y1; y++ {
		for w := changed.X0 / 64; w*64 < changed.X1; w++ {
			for births := after.word(y, w) &^ before.word(y, w); births != 0; births &= births - 1 {
				x := w*64 + int32(bits.TrailingZeros64(births))
				around := parents.around(l, x, y)
				interior := x > 0 && y > 0 && x < job.Width-1 && y < job.Height-1
				var sum uint64
				for rest := around; rest != 0; rest &= rest - 1 {
					i := int32(bits.TrailingZeros32(rest))
					px, py := x-1+i&3, y-1+i>>2
					if interior {
						sum += spreadChannels(colors[uint8(py)][uint8(px)])
					} else {
						sum += spreadChannels(b.colorNear(job, px, py))
					}
				}
				colors[uint8(y)][uint8(x)] = mean(sum, bits.OnesCount32(around))
			}
		}
	}
}

// around returns the 3x3 cells about (x, y), with a row in each group of 4 bits.
func (s *sheet) around(l *layout, x, y int32) uint32 {
	at, shift := l.offset(x-1, y-1), uint32(x-1)&7
	row := func(at int32) uint32 { return uint32(binary.LittleEndian.Uint16(s[at:at+2])) >> shift & 7 }
	return row(at) | row(at+l.stride)<<4 | row(at+2*l.stride)<<8
}

// colorNear returns the colour of a cell that may lie just outside the job's tile.
func (b *backend) colorNear(job *tile.Job, x, y int32) uint32 {
	direction := tile.Self
	if x < 0 {
		x, direction = job.WestWidth-1, direction-1
	} else if x == job.Width {
		x, direction = 0, direction+1
	}
	if y < 0 {
		y, direction = job.NorthHeight-1, direction-3
	} else if y == job.Height {
		y, direction = 0, direction+3
	}
	return b.slots[job.Slots[direction]].colors[y][x]
}

// spreadChannels puts blue, red and green at bits 0, 16 and 32, so that one
// addition sums all three.
func spreadChannels(rgb uint32) uint64 { return uint64(rgb&0xff00ff) | uint64(rgb&0xff00)<<24 }

// reciprocals[n] is 2^16/n rounded up, which divides exactly below 2^13.
var reciprocals = [16]uint64{0, 65536, 32768, 21846, 16384, 13108, 10923, 9363, 8192}

func mean(sum uint64, n int) uint32 {
	sum += uint64(n/2) * 0x1_0001_0001
	r := reciprocals[n&15]
	return uint32(sum>>16&0xffff*r>>16<<16 | sum>>32*r>>16<<8 | sum&0xffff*r>>16)
}
