package cpuref

import (
	"math"

	"github.com/lifegl/lifegl/patterns"
)

// Fill replaces the cells of p in the soup's area with the soup.
func Fill(p *patterns.Pattern, s patterns.Soup) error {
	if err := s.Validate(p.Rule.World); err != nil {
		return err
	}
	for y := s.Area.Y; y < s.Area.Y+s.Area.Height; y++ {
		for x := s.Area.X; x < s.Area.X+s.Area.Width; x++ {
			var cell patterns.Cell
			if chosen(3, s.Seed, x, y, s.Density) {
				cell.State = 1
				if p.Rule.ThreeState && chosen(4, s.Seed, x, y, s.RedShare) {
					cell.State = 2
				}
				if p.Colored {
					cell.Color = patchColor(s, x, y)
				}
			}
			p.Cells.Set(x, y, cell)
		}
	}
	return nil
}

// chosen gives the cell a 16-bit number, a bit from each of 16 hashes, and
// compares it with the share.
func chosen(stream uint32, seed uint64, x, y int64, share float64) bool {
	key := hash(stream, int64(seed), y, x>>5)
	var number uint32
	for digit := range uint32(16) {
		number |= lowbias32(key+digit*0x9e3779b9) >> modulo(x, 32) & 1 << digit
	}
	return float64(number) < math.Round(share*65536)
}

// patchColor picks a hue for each square patch, of which there are 8 to 16
// along a soup of middling size.
func patchColor(s patterns.Soup, x, y int64) patterns.Color {
	shift := 3
	for shift < 8 && max(s.Area.Width, s.Area.Height)>>shift >= 16 {
		shift++
	}
	hue := hash(5, int64(s.Seed), y>>shift, x>>shift) % 1536
	up := hue % 256
	down := 256 - up
	levels := [6][3]uint32{{256, up, 0}, {down, 256, 0}, {0, 256, up}, {0, down, 256}, {up, 0, 256}, {256, 0, down}}
	var color patterns.Color
	for _, level := range levels[hue/256] {
		color = color<<8 | patterns.Color(48+level*207/256)
	}
	return color
}
