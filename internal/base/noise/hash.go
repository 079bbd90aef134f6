// Package noise holds the hashes behind soups, the three-state draw and
// checksums. Saved worlds replay through them, so they must never change.
// shaders/noise.glsl is the GPU's twin of this package.
package noise

// The factors of Mix.
const (
	FirstMixFactor  = 0x7feb352d
	SecondMixFactor = 0x846ca68b
)

// Mix is lowbias32, from Chris Wellons's hash prospector.
func Mix(h uint32) uint32 {
	h = (h ^ h>>16) * FirstMixFactor
	h = (h ^ h>>15) * SecondMixFactor
	return h ^ h>>16
}

// Absorb folds all 64 bits of v into the key h, high half first.
func Absorb(h uint32, v int64) uint32 {
	return Mix(Mix(h+uint32(v>>32)) + uint32(v))
}

// AbsorbEach sets keys[i] to Absorb(h, first+i).
func AbsorbEach(keys []uint32, h uint32, first int64) {
	high := Mix(h + uint32(first>>32))
	for i := range keys {
		low := uint32(first) + uint32(i)
		if low == 0 {
			high = Mix(h + uint32((first+int64(i))>>32))
		}
		keys[i] = Mix(high + low)
	}
}

// Each use of a seed has its own stream, so that they are independent.
const (
	streamColumns = iota + 1
	streamRows
	streamSoup
	streamSoupRed
	streamSoupColor
	streamSoupFine
	streamSoupState
)

func streamKey(stream uint32, seed uint64) uint32 { return Absorb(Mix(stream), int64(seed)) }

// DrawKeys returns a generation's keys. The draw of the cell (x, y) is
// Mix(Absorb(columns, x)+Absorb(rows, y)) >> 1.
func DrawKeys(seed uint64, generation int64) (columns, rows uint32) {
	columns, rows = DrawStreams(seed)
	return Absorb(columns, generation), Absorb(rows, generation)
}

// DrawStreams returns a seed's keys. Absorbing a generation into them gives DrawKeys.
func DrawStreams(seed uint64) (columns, rows uint32) {
	return streamKey(streamColumns, seed), streamKey(streamRows, seed)
}

// mix64 is the finaliser of SplitMix64.
func mix64(h uint64) uint64 {
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

func rowKey(y int64, layer uint64) uint64 { return mix64(uint64(y)*4 + layer) }

// weight is an odd number that depends on a position and a layer.
func weight(x int64, rowKey uint64) uint64 { return mix64(rowKey+uint64(x)) | 1 }

// layerOf gives each plane of the state its own weights in a checksum.
func layerOf(plane int) uint64 {
	if plane > 1 {
		// Layer 3 is taken by colours, and rowKey would confuse layer 4 with the next row's layer 0.
		return uint64(plane) << 60
	}
	return uint64(plane) + 1
}

// GroupSum is PlaneSum for 32 cells from a multiple of 32.
func GroupSum(x, y int64, plane int, cells uint32) uint64 {
	return uint64(cells) * weight(x>>5, rowKey(y, layerOf(plane)))
}

// PlaneSum is the checksum of one bit of the states of the cells from (x, y) rightwards.
// It is linear in the cells, so it does not matter how an engine cuts rows into words.
func PlaneSum(x, y int64, plane int, words ...uint64) (sum uint64) {
	key := rowKey(y, layerOf(plane))
	group, shift := x>>5, x&31
	var carried uint64
	for _, word := range words {
		if cells := word<<shift | carried; cells != 0 {
			sum += cells&0xffffffff*weight(group, key) + cells>>32*weight(group+1, key)
		}
		carried = word >> (64 - shift)
		group += 2
	}
	return sum + carried*weight(group, key)
}

// ColorSum is the checksum of one live cell's colour.
func ColorSum(x, y int64, rgb uint32) uint64 { return uint64(rgb) * weight(x, rowKey(y, 3)) }
