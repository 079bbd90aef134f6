package tile

import "github.com/lifegl/lifegl/rule"

// Chances is the three-state rule in integers. Shaders read it as it lies in memory.
type Chances struct {
	// Thresholds is indexed as in At.
	Thresholds [3 * 64]Thresholds
	Causes     Causes
	// Fates has bit 3*s+n set if a cell in state s may be in state n next.
	Fates uint32
}

// Thresholds decide a cell's next state. A 31-bit draw below the first gives an empty cell, else
// below the second a blue one, else a red one.
type Thresholds [2]uint32

// Causes has bit 3*s+n set if a neighbour in state n can change a cell in state s, and bit 3*s+s
// if such a cell can change by itself. A cell that has no cause is at rest, and needs no draw.
// The others are restless.
type Causes uint32

// Has reports whether the bit for those states is set.
func (c Causes) Has(state, neighbour int) bool { return c>>(3*state+neighbour)&1 != 0 }

// NewChances tabulates the rule.
func NewChances(r rule.Rule) *Chances {
	var c Chances
	for state := range 3 {
		for next := range 3 {
			if next == state || r.Own[state][next] > 0 || r.Contact[state][next] > 0 {
				c.Fates |= 1 << (3*state + next)
			}
			if next != state && r.Own[state][next] > 0 {
				c.Causes |= 1 << (3*state + state)
			}
			if next != state && r.Contact[state][next] > 0 {
				c.Causes |= 1 << (3*state + next)
			}
		}
		for blue := range 9 {
			for red := 0; blue+red <= 8; red++ {
				shares := r.Odds(uint8(state), [3]int{8 - blue - red, blue, red})
				*c.At(state, blue, red) = Thresholds{shares[0], shares[0] + shares[1]}
			}
		}
	}
	return &c
}

// At returns the thresholds of a cell with so many blue and red neighbours. Each count has three
// bits of the index, so a count of 8 takes the place of a pair that cannot occur.
func (c *Chances) At(state, blue, red int) *Thresholds {
	switch {
	case blue == 8:
		blue, red = 7, 7
	case red == 8:
		blue, red = 7, 6
	}
	return &c.Thresholds[state<<6|blue<<3|red]
}
