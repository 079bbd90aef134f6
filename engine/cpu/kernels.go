package cpu

import (
	"encoding/binary"

	"github.com/lifegl/lifegl/internal/noise"
	"github.com/lifegl/lifegl/internal/tile"
	"github.com/lifegl/lifegl/rule"
)

// kernelSet is the inner loops for one instruction set.
type kernelSet struct {
	name string
	// generation steps at least the bytes from..to of w.cells in place.
	generation func(w *worker, terms *ruleTerms, stride, from, to int)
	// draw replaces a row of both planes, given its indices and column keys.
	draw func(blue, red []byte, rows *threeStateRows, rowKey uint32, thresholds *tile.Thresholds)
}

var portable = &kernelSet{name: "portable", generation: generationPortable, draw: drawPortable}

// ruleTerms is a B/S rule as a polynomial over XOR and AND, in the cell and the
// bits of its 3x3 total. Term 2t+a is the factor of the product of t's bits, and
// of the cell if a is 1. Each is all ones or all zeros, as wide as any vector.
type ruleTerms [20][8]uint64

func newRuleTerms(r rule.Rule) *ruleTerms {
	next := func(input int) uint64 {
		if total := input / 2; input&1 == 0 {
			return uint64(r.Birth >> total & 1)
		} else if total > 0 {
			return uint64(r.Survival >> (total - 1) & 1)
		}
		return 0
	}
	var terms ruleTerms
	for term := range terms {
		var factor uint64
		for input := range term + 1 {
			if input&^term == 0 {
				factor ^= next(input)
			}
		}
		for lane := range terms[term] {
			terms[term][lane] = -factor
		}
	}
	return &terms
}

func (s *sheet) load(at int) uint64 { return binary.LittleEndian.Uint64(s[at : at+8]) }

func (s *sheet) store(at int, cells uint64) { binary.LittleEndian.PutUint64(s[at:at+8], cells) }

// add3 is a full adder on 64 cells at once.
func add3(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

func generationPortable(w *worker, terms *ruleTerms, stride, from, to int) {
	from &^= 7
	start := (from - stride) &^ 7
	previous, cells := w.cells.load(start-8), w.cells.load(start)
	for at := start; at < to+stride+8; at += 8 {
		next := w.cells.load(at + 8)
		ones, twos := add3(cells<<1|previous>>63, cells>>1|next<<63, cells)
		w.ones.store(at, ones)
		w.twos.store(at, twos)
		previous, cells = cells, next
	}
	for at := from; at < to; at += 8 {
		// The 3x3 total is one + 2*(carry + two) + 4*four.
		one, carry := add3(w.ones.load(at-stride), w.ones.load(at), w.ones.load(at+stride))
		two, four := add3(w.twos.load(at-stride), w.twos.load(at), w.twos.load(at+stride))
		alive := w.cells.load(at)
		if terms == nil {
			// A total of 3, or of 4 with the cell alive.
			w.cells.store(at, (one|alive)&(four^(one|carry))&^(one^carry^two))
		} else {
			w.cells.store(at, terms.apply(alive, one, carry^two, four^carry&two, four&carry&two))
		}
	}
}

func (t *ruleTerms) apply(alive, one, two, four, eight uint64) uint64 {
	pair := func(i int) uint64 { return t[i][0] ^ alive&t[i+1][0] ^ one&(t[i+2][0]^alive&t[i+3][0]) }
	return pair(0) ^ two&pair(4) ^ four&(pair(8)^two&pair(12)) ^ eight&pair(16)
}

func drawPortable(blue, red []byte, rows *threeStateRows, rowKey uint32, thresholds *tile.Thresholds) {
	for i := range blue {
		keys, indices := (*[8]uint32)(rows.columnKeys[8*i:]), (*[8]byte)(rows.indices[8*i:])
		// A draw and a threshold differ by at most 2^31, so the sign bit compares them.
		var empty, notRed uint32
		for j, key := range keys {
			draw, entry := noise.Mix(key+rowKey)>>1, &thresholds[indices[j]]
			empty = empty>>1 | (draw-entry[0])&(1<<31)
			notRed = notRed>>1 | (draw-entry[1])&(1<<31)
		}
		blue[i], red[i] = byte((notRed&^empty)>>24), ^byte(notRed>>24)
	}
}
