package noise

import (
	"math"
	"math/bits"
)

// Layer is a field of random bits with a given share of ones.
//
// A cell's 16-bit number takes one bit from each of 16 hashes that it shares
// with the 32 cells of its group, and the cell is set when the number is below
// Share. Trailing zeros of Share need no hash, so one hash fills 32 cells at 50%.
type Layer struct {
	Key   uint32
	Share uint32 // out of 65536

	// A cell whose number equals Share is set if a hash of its own is below FineShare.
	FineKey, FineShare uint32
}

// Soup is what an engine needs to fill an area with random cells.
type Soup struct {
	Alive, Red Layer
	ColorKey   uint32
	PatchShift int // colour patches have a side of 1 << PatchShift
	// Palette, unless it is empty, has the colours of SoftColor, which takes the place of Color.
	Palette []uint32
	// States, if it is above 1, spreads the cells evenly over so many from 1, in place of Red.
	States, StateKey uint32
}

// NewSoup derives the layers of a soup whose longer side is given.
func NewSoup(seed uint64, density, redShare float64, side int64) Soup {
	layer := func(stream uint32, share float64) Layer {
		return Layer{Key: streamKey(stream, seed), Share: uint32(math.Round(share * 65536))}
	}
	// Only a density that 16 bits miss by over 1% gets a fine share, because released soups must not change.
	alive := layer(streamSoup, density)
	if exact := density * 65536; math.Abs(float64(alive.Share)-exact) > exact/100 {
		whole, rest := math.Modf(exact)
		alive = Layer{
			Key: alive.Key, Share: uint32(whole),
			FineKey: streamKey(streamSoupFine, seed), FineShare: uint32(rest * (1 << 32)),
		}
	}
	return Soup{
		Alive:      alive,
		Red:        layer(streamSoupRed, redShare),
		StateKey:   streamKey(streamSoupState, seed),
		ColorKey:   streamKey(streamSoupColor, seed),
		PatchShift: min(max(bits.Len64(uint64(side))-4, 3), 8),
	}
}

// Empty reports whether no cell is set.
func (l Layer) Empty() bool { return l.Share == 0 && l.FineShare == 0 }

// Word returns the 64 cells from (x, y) rightwards.
func (l Layer) Word(x, y int64) uint64 {
	cells := l.below(x, y)
	if l.FineShare == 0 {
		return cells
	}
	l.Share++
	for ties := l.below(x, y) &^ cells; ties != 0; ties &= ties - 1 {
		if i := bits.TrailingZeros64(ties); Absorb(Absorb(l.FineKey, y), x+int64(i)) < l.FineShare {
			cells |= 1 << i
		}
	}
	return cells
}

// below returns those of 64 cells whose number is below Share.
func (l Layer) below(x, y int64) uint64 {
	row := Absorb(l.Key, y)
	group, shift := x>>5, x&31
	cells := (l.group(row, group) | l.group(row, group+1)<<32) >> shift
	if shift != 0 {
		cells |= l.group(row, group+2) << (64 - shift)
	}
	return cells
}

// group is below for the 32 cells of a group. It compares their numbers with Share a bit at a time, from the lowest.
func (l Layer) group(row uint32, group int64) uint64 {
	if l.Share >= 1<<16 {
		return 1<<32 - 1
	}
	key := Absorb(row, group)
	var below uint32
	for digit := bits.TrailingZeros32(l.Share); digit < 16; digit++ {
		zeros := ^Mix(key + uint32(digit)*0x9e3779b9)
		if l.Share>>digit&1 != 0 {
			below |= zeros
		} else {
			below &= zeros
		}
	}
	return uint64(below)
}

// State returns that of a cell which is not empty, in a soup with several States.
func (s *Soup) State(x, y int64) uint8 {
	return 1 + uint8(uint64(Absorb(Absorb(s.StateKey, y), x))*uint64(s.States)>>32)
}

// Color returns the vivid colour of the patch that holds (x, y).
func (s Soup) Color(x, y int64) uint32 {
	hue := Absorb(Absorb(s.ColorKey, y>>s.PatchShift), x>>s.PatchShift) % 1536
	channel := func(peak uint32) uint32 {
		distance := (hue + 1536 - peak) % 1536
		distance = min(distance, 1536-distance)
		// The floor of 48 keeps pure blue visible on a dark background.
		return 48 + (512-min(max(distance, 256), 512))*207/256
	}
	return channel(0)<<16 | channel(512)<<8 | channel(1024)
}
