package cpuref

import (
	"math"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Fill replaces the cells of p in the soup's area with the soup, and then ignites any cells that the soup names.
func Fill(p *patterns.Pattern, s patterns.Soup) error {
	if err := s.Validate(p.Rule.World); err != nil {
		return err
	}
	for y := s.Area.Y; y < s.Area.Y+s.Area.Height; y++ {
		for x := s.Area.X; x < s.Area.X+s.Area.Width; x++ {
			var cell patterns.Cell
			if alive(s, x, y) {
				cell.State = 1
				if p.Rule.ThreeState && chosen(4, s.Seed, x, y, s.RedShare) {
					cell.State = 2
				}
				if p.Rule.Family() == rule.Table {
					cell.State += uint8(uint64(hash(7, int64(s.Seed), y, x)) * uint64(p.Rule.SoupStates()) >> 32)
				}
				if p.Colored && s.Palette != nil {
					cell.Color = softColor(s, x, y)
				} else if p.Colored {
					cell.Color = patchColor(s, x, y)
				}
			}
			p.Cells.Set(x, y, cell)
		}
	}
	if s.Ignite != nil && p.Rule.ThreeState {
		ignite(p, s.Ignite)
	}
	return nil
}

func ignite(p *patterns.Pattern, where *patterns.Ignition) {
	red := patterns.Cell{State: 2}
	for _, at := range where.Cells {
		p.Cells.Set(at.X, at.Y, red)
	}
	world := p.Rule.World
	for y := first(world.Height); where.Left && y <= last(world.Height); y++ {
		p.Cells.Set(first(world.Width), y, red)
	}
}

// alive adds 32 more bits to the cell's number where 16 would miss the density by over 1%.
func alive(s patterns.Soup, x, y int64) bool {
	exact := s.Density * 65536
	if math.Abs(math.Round(exact)-exact) <= exact/100 {
		return chosen(3, s.Seed, x, y, s.Density)
	}
	return uint64(numberOf(3, s.Seed, x, y))<<32|uint64(hash(6, int64(s.Seed), y, x)) < uint64(exact*(1<<32))
}

func chosen(stream uint32, seed uint64, x, y int64, share float64) bool {
	return float64(numberOf(stream, seed, x, y)) < math.Round(share*65536)
}

// numberOf gives the cell a 16-bit number, a bit from each of 16 hashes.
func numberOf(stream uint32, seed uint64, x, y int64) (number uint32) {
	key := hash(stream, int64(seed), y, x>>5)
	for digit := range uint32(16) {
		number |= lowbias32(key+digit*0x9e3779b9) >> modulo(x, 32) & 1 << digit
	}
	return number
}

// patchShift gives a soup of middling size 8 to 16 patches along its longer side.
func patchShift(s patterns.Soup) (shift int) {
	shift = 3
	for shift < 8 && max(s.Area.Width, s.Area.Height)>>shift >= 16 {
		shift++
	}
	return shift
}

// patchColor picks a hue for each square patch.
func patchColor(s patterns.Soup, x, y int64) patterns.Color {
	shift := patchShift(s)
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

// softColor blends the palette's colours between the corners of a slanting grid, after a finer grid has shifted the
// place. Places are in 256ths of a patch, and wrap around at 2^32.
func softColor(s patterns.Soup, x, y int64) (color patterns.Color) {
	key := hash(5, int64(s.Seed))
	scale := max(7-patchShift(s), 0)
	u, v := uint32(2*x+y)<<scale, uint32(2*y-x)<<scale
	shift := func(corner uint32) uint32 { return corner }
	u, v = u+blended(^key, 2*u, 2*v, 1, 0, shift)*5/8, v+blended(^key, 2*u, 2*v, 1, 8, shift)*5/8
	chosen := func(corner uint32) uint32 { return uint32((*s.Palette)[corner%uint32(len(*s.Palette))]) }
	for _, channel := range []int{16, 8, 0} {
		color |= patterns.Color(blended(key, u, v, 2, channel, chosen)) << channel
	}
	return color
}

// blended mixes one byte of the values that the hashes of four corners stand for. Its shares are eased so many times.
func blended(key, u, v uint32, easings, firstBit int, valueOf func(corner uint32) uint32) uint32 {
	corner := func(u, v uint32) uint32 { return valueOf(lowbias32(key+lowbias32(u/256)+v/256)) >> firstBit & 0xff }
	between := func(a, b, place uint32) uint32 {
		share := place % 256
		for range easings {
			share = share * share * (768 - 2*share) / 65536
		}
		return (a*(256-share) + b*share) / 256
	}
	return between(between(corner(u, v), corner(u+256, v), u), between(corner(u, v+256), corner(u+256, v+256), u), v)
}
