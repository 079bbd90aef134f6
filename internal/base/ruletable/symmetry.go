package ruletable

import (
	"iter"
	"slices"
	"strings"
)

// images yields a ring of neighbours in each arrangement that a symmetry allows. The slice is reused.
func images(ring []setID, symmetry string) iter.Seq[[]setID] {
	if symmetry == "permute" || symmetry == "reflect" { // two cells can only be swapped
		return permutations(ring)
	}
	turns, n := 1, len(ring)
	if digits, rotates := strings.CutPrefix(symmetry, "rotate"); rotates {
		turns = int(digits[0] - '0')
	}
	directions := []int{1}
	if strings.Contains(symmetry, "reflect") {
		directions = append(directions, n-1)
	}
	return func(yield func([]setID) bool) {
		image := make([]setID, n)
		for _, direction := range directions {
			for turn := range turns {
				for i := range image {
					image[i] = ring[(direction*i+turn*n/turns)%n]
				}
				if !yield(image) {
					return
				}
			}
		}
	}
}

// permutations yields each different order once, from the least to the greatest.
func permutations(ring []setID) iter.Seq[[]setID] {
	return func(yield func([]setID) bool) {
		order := slices.Sorted(slices.Values(ring))
		for yield(order) {
			rise := len(order) - 2
			for rise >= 0 && order[rise] >= order[rise+1] {
				rise--
			}
			if rise < 0 {
				return
			}
			slices.Reverse(order[rise+1:])
			greater := rise + 1
			for order[greater] <= order[rise] {
				greater++
			}
			order[rise], order[greater] = order[greater], order[rise]
		}
	}
}
