package rule

import (
	"math/bits"
	"strconv"
	"strings"
)

// An arrangement stands for the ways to place some live neighbours that differ
// only by turning and mirroring. The letters are Alan Hensel's.
type arrangement struct {
	letter byte
	cells  uint16
}

// fewNeighbours has the arrangements of 0 to 4 neighbours, each drawn as three rows.
var fewNeighbours = [5][]arrangement{
	{{}},
	{{'c', 0b000_000_001}, {'e', 0b000_000_010}},
	{
		{'a', 0b000_000_011}, {'c', 0b000_000_101}, {'e', 0b000_001_010}, {'i', 0b000_101_000}, {'k', 0b000_100_001},
		{'n', 0b001_000_100},
	},
	{
		{'a', 0b000_001_011}, {'c', 0b001_000_101}, {'e', 0b000_101_010}, {'i', 0b000_000_111}, {'j', 0b000_001_110},
		{'k', 0b001_100_010}, {'n', 0b000_001_101}, {'q', 0b001_000_110}, {'r', 0b000_101_001}, {'y', 0b001_100_001},
	},
	{
		{'a', 0b000_001_111}, {'c', 0b101_000_101}, {'e', 0b010_101_010}, {'i', 0b000_101_101}, {'j', 0b001_101_010},
		{'k', 0b001_100_011}, {'n', 0b001_000_111}, {'q', 0b001_100_110}, {'r', 0b000_101_011}, {'t', 0b001_101_001},
		{'w', 0b001_001_110}, {'y', 0b001_100_101}, {'z', 0b001_101_100},
	},
}

// arrangements lists those of each count. Above 4, a letter describes the dead neighbours.
var arrangements = func() (all [9][]arrangement) {
	for n, few := range fewNeighbours {
		all[n] = few
		for _, a := range few {
			if n < 4 {
				all[8-n] = append(all[8-n], arrangement{a.letter, a.cells ^ moore.mask()})
			}
		}
	}
	return all
}()

// letters has the letter of every set of neighbours, or 0 for none and for all eight.
var letters = func() (all [everyCell + 1]byte) {
	turn, mirror := [9]int{2, 5, 8, 1, 4, 7, 0, 3, 6}, [9]int{2, 1, 0, 5, 4, 3, 8, 7, 6}
	for _, ofCount := range arrangements {
		for _, a := range ofCount {
			for range 4 {
				a.cells = rearranged(a.cells, turn)
				all[a.cells], all[rearranged(a.cells, mirror)] = a.letter, a.letter
			}
		}
	}
	return all
}()

// hexRing is the six neighbours on hexagons, in order around the middle.
var hexRing = [6]int{1, 5, 8, 7, 3, 0}

// hexArrangements are in Paul Callahan's notation. Each is drawn as that ring.
var hexArrangements, hexLetters = func() (all [9][]arrangement, letters [everyCell + 1]byte) {
	for n, ofCount := range [7][]arrangement{
		{{}}, {{0, 0b000001}},
		{{'o', 0b000011}, {'m', 0b000101}, {'p', 0b001001}},
		{{'o', 0b000111}, {'m', 0b001011}, {'p', 0b010101}},
		{{'o', 0b111100}, {'m', 0b111010}, {'p', 0b110110}},
		{{0, 0b011111}}, {{0, 0b111111}},
	} {
		for _, a := range ofCount {
			var cells uint16
			for image := range 12 {
				cells = 0
				for i := range hexRing {
					direction := 1 + 4*(image/6) // five steps on are one step back
					cells |= a.cells >> i & 1 << hexRing[(direction*i+image)%6]
				}
				letters[cells] = a.letter
			}
			all[n] = append(all[n], arrangement{a.letter, cells})
		}
	}
	return all, letters
}()

// arrangements returns those of each count, and the letter of every set of neighbours.
func (n neighbourhood) arrangements() (*[9][]arrangement, *[everyCell + 1]byte) {
	if n == hexagonal {
		return &hexArrangements, &hexLetters
	}
	return &arrangements, &letters
}

func rearranged(cells uint16, to [9]int) (moved uint16) {
	for from := range to {
		moved |= cells >> from & 1 << to[from]
	}
	return moved
}

// conditions writes when a cell lives, as in 2-a34. own is the cell itself: 0 or middle.
func (r Rule) conditions(own uint16, lives func(cells uint16) bool) string {
	var text strings.Builder
	if r.neighbourhood == vonNeumann {
		dead := r.Neighbours()
		for n := range r.neighbourhood.size() + 1 {
			if lives(r.Neighbours()&^dead | own) {
				text.WriteString(strconv.Itoa(n))
			}
			dead &= dead - 1 // one more comes alive
		}
		return text.String()
	}
	arrangements, _ := r.neighbourhood.arrangements()
	for n, ofCount := range arrangements {
		var with, without []byte
		for _, a := range ofCount {
			if lives(a.cells | own) {
				with = append(with, a.letter)
			} else {
				without = append(without, a.letter)
			}
		}
		switch count := strconv.Itoa(n); {
		case len(with) == 0:
		case len(without) == 0:
			text.WriteString(count)
		case len(without)+1 < len(with):
			text.WriteString(count + "-" + string(without))
		default:
			text.WriteString(count + string(with))
		}
	}
	return text.String()
}

// condition names a set of live neighbours: by its count, and its letter if the rule has letters.
func (r Rule) condition(neighbours uint16) string {
	name := strconv.Itoa(bits.OnesCount16(neighbours))
	if _, letters := r.neighbourhood.arrangements(); r.form == byLetters && letters[neighbours] != 0 {
		name += string(letters[neighbours])
	}
	return name
}
