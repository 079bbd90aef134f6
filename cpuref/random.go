package cpuref

import (
	"math"

	"github.com/lifegl/lifegl/rule"
)

// certain is a chance of 1. Draws are below it.
const certain = 1 << 31

// nextOfThree lays the chances of states 0, 1 and 2 end to end, and returns the
// state in whose stretch the draw falls.
func nextOfThree(r *rule.Rule, state uint8, neighboursInState [3]int, draw uint32) uint8 {
	low, high := [3]uint8{1, 0, 0}[state], [3]uint8{2, 2, 1}[state]
	toLow := chance(r.Own[state][low], r.Contact[state][low], neighboursInState[low])
	toHigh := chance(r.Own[state][high], r.Contact[state][high], neighboursInState[high])

	var stretch [3]uint32
	if sum := toLow + toHigh; sum >= 1 {
		stretch[low] = threshold(toLow / sum)
		stretch[high] = certain - stretch[low]
	} else {
		stretch[low] = threshold(toLow)
		stretch[high] = min(threshold(toHigh), certain-stretch[low])
	}
	stretch[state] = certain - stretch[low] - stretch[high]

	switch {
	case draw < stretch[0]:
		return 0
	case draw < stretch[0]+stretch[1]:
		return 1
	}
	return 2
}

// chance is 1 - (1-own)(1-contact)^k.
func chance(own, contact float64, k int) float64 {
	escape := 1 - own
	for range k {
		escape = float64(escape * (1 - contact)) // the conversion forbids a fused multiply-add
	}
	return 1 - escape
}

func threshold(q float64) uint32 { return uint32(math.Round(q * certain)) }

// draw is a cell's 31-bit random number in one generation.
func draw(seed uint64, generation, x, y int64) uint32 {
	return lowbias32(hash(1, int64(seed), generation, x)+hash(2, int64(seed), generation, y)) >> 1
}

func hash(stream uint32, values ...int64) uint32 {
	h := lowbias32(stream)
	for _, v := range values {
		h = lowbias32(h + uint32(v>>32))
		h = lowbias32(h + uint32(v))
	}
	return h
}

// lowbias32 is the integer hash of that name by Chris Wellons.
func lowbias32(h uint32) uint32 {
	h ^= h >> 16
	h *= 0x7feb352d
	h ^= h >> 15
	h *= 0x846ca68b
	h ^= h >> 16
	return h
}
