package rule

import (
	"math/bits"
	"regexp"
	"strconv"
)

// A Wolfram rule has one dimension, and draws each generation below the last. So a live cell stays alive, and a
// dead one is born if the rule's number has the bit that the three cells above it spell.

var wolframNotation = regexp.MustCompile(`^w\d+$`)

// wolframBit returns the number of that bit. The left cell is the highest digit.
func wolframBit(cells uint16) uint8 { return bits.Reverse8(uint8(cells)) >> 5 }

func parseWolfram(f field) (Rule, *Error) {
	number, err := strconv.ParseUint(f.text[1:], 10, 8)
	switch {
	case err != nil:
		return Rule{}, f.from(1).unsupported("a number above 255 in the one-dimensional Wolfram family")
	case number%2 != 0:
		return Rule{}, f.from(1).unsupported("an odd number in the one-dimensional Wolfram family")
	}
	r := Rule{form: byWolfram}
	for cells := range uint16(everyCell + 1) {
		if cells&middle != 0 || number>>wolframBit(cells)&1 != 0 {
			r.table.add(cells)
		}
	}
	return r, nil
}

func (r Rule) wolframText() string {
	number := 0
	for above := range uint16(8) {
		if r.table.has(above) {
			number |= 1 << wolframBit(above)
		}
	}
	return "W" + strconv.Itoa(number)
}
