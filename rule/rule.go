// Package rule parses, prints and validates rules and the worlds they run in.
package rule

import (
	"fmt"
	"strconv"
	"strings"
)

// Rule is a two-state B/S rule or the random three-state rule, with its world.
// Rules are comparable with ==.
type Rule struct {
	// Birth and Survival have bit n set when a cell with n live neighbours is
	// born or survives. The three-state rule leaves them zero.
	Birth, Survival uint16

	// ThreeState selects the random rule on 0 (empty), 1 (blue) and 2 (red).
	ThreeState bool
	// Own[a][b] is pab: the chance that a cell in state a turns b by itself.
	Own [3][3]float64
	// Contact[a][b] is nab: the chance that one neighbour in state b turns it b.
	Contact [3][3]float64

	World World
}

// Life returns Conway's rule, B3/S23, on the unbounded plane.
func Life() Rule {
	return Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3}
}

// FillsEmptySpace reports whether cells can appear far from any other cell.
func (r Rule) FillsEmptySpace() bool {
	if r.ThreeState {
		return r.Own[0][1] > 0 || r.Own[0][2] > 0
	}
	return r.Birth&1 != 0
}

// Validate reports why the rule cannot run, with or without colour inheritance.
func (r Rule) Validate(color bool) error {
	if err := r.World.validate(); err != nil {
		return err
	}
	if (r.Birth|r.Survival)>>9 != 0 {
		return fmt.Errorf("rule %s has a neighbour count above 8", r)
	}
	for name, p := range r.chances() {
		if !isProbability(*p) {
			return fmt.Errorf("%s=%v is not a probability from 0 to 1", name, *p)
		}
	}
	switch {
	case color && r.ThreeState:
		return fmt.Errorf("colour inheritance needs a two-state rule, and %s has three states", r)
	case color && r.FillsEmptySpace():
		return fmt.Errorf("colour inheritance cannot run %s: under B0 a newborn may have no parents", r)
	case r.FillsEmptySpace() && !r.World.Finite():
		cause := "B0"
		if r.ThreeState {
			cause = "p01 or p02 above 0"
		}
		return fmt.Errorf("rule %s fills empty space (%s), so it needs a finite world: add a suffix such as :T512,512", r, cause)
	}
	return nil
}

// String returns the canonical text, which Parse reads back to an equal Rule.
func (r Rule) String() string {
	if !r.ThreeState {
		return "B" + countDigits(r.Birth) + "/S" + countDigits(r.Survival) + r.World.String()
	}
	parts := []string{"Tri"}
	for name, p := range r.chances() {
		if *p != 0 {
			parts = append(parts, name+"="+strconv.FormatFloat(*p, 'g', -1, 64))
		}
	}
	return strings.Join(parts, "/") + r.World.String()
}

// chances yields the twelve probabilities in canonical order.
func (r *Rule) chances() func(yield func(string, *float64) bool) {
	return func(yield func(string, *float64) bool) {
		for a := range 3 {
			for b := range 3 {
				if a == b {
					continue
				}
				pair := strconv.Itoa(a) + strconv.Itoa(b)
				if !yield("p"+pair, &r.Own[a][b]) || !yield("n"+pair, &r.Contact[a][b]) {
					return
				}
			}
		}
	}
}

// isProbability is false for NaN.
func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func countDigits(set uint16) string {
	var digits []byte
	for n := range byte(9) {
		if set>>n&1 != 0 {
			digits = append(digits, '0'+n)
		}
	}
	return string(digits)
}
