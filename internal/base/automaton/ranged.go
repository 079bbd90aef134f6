package automaton

import (
	"image"
	"slices"
)

// Ranged is a rule that counts the cells in state 1 in a large neighbourhood. Its states age as under Generations.
type Ranged struct {
	States int
	// Reaches says how far the neighbourhood goes to each side, in each of its rows from the top. The range is half
	// their number.
	Reaches      []int
	CountsMiddle bool
	// Birth and Survival are in order, and do not touch.
	Birth, Survival []Span
}

// Span is the counts from Least to Most.
type Span struct{ Least, Most int }

// Range is how far the farthest neighbour lies along an axis.
func (r *Ranged) Range() int { return len(r.Reaches) / 2 }

// Size is the cells of the neighbourhood, with the middle one.
func (r *Ranged) Size() (cells int) {
	for _, reach := range r.Reaches {
		cells += 2*reach + 1
	}
	return cells
}

// LaneBits is 8, 16 or 32: the fewest that hold any count with a bit to spare.
func (r *Ranged) LaneBits() int {
	laneBits := 8
	for r.Size()>>(laneBits-1) > 0 {
		laneBits *= 2
	}
	return laneBits
}

// Neighbours lists the cells around the middle one.
func (r *Ranged) Neighbours() []image.Point {
	offsets := make([]image.Point, 0, r.Size())
	for row, reach := range r.Reaches {
		for x := -reach; x <= reach; x++ {
			if offset := image.Pt(x, row-r.Range()); offset != (image.Point{}) {
				offsets = append(offsets, offset)
			}
		}
	}
	return offsets
}

// Next returns a cell's next state.
func (r *Ranged) Next(state uint8, neighbours []uint8) uint8 {
	count := 0
	for _, neighbour := range neighbours {
		if neighbour == 1 {
			count++
		}
	}
	if state == 1 && r.CountsMiddle {
		count++
	}
	holds := func(s Span) bool { return s.Least <= count && count <= s.Most }
	switch {
	case state == 0 && !slices.ContainsFunc(r.Birth, holds):
		return 0
	case state == 1 && slices.ContainsFunc(r.Survival, holds):
		return 1
	}
	return uint8((int(state) + 1) % r.States)
}

// SurvivalWithMiddle is Survival for counts that include the cell itself, as the engines' do.
func (r *Ranged) SurvivalWithMiddle() []Span {
	spans := slices.Clone(r.Survival)
	for i := 0; i < len(spans) && !r.CountsMiddle; i++ {
		spans[i] = Span{spans[i].Least + 1, spans[i].Most + 1}
	}
	return spans
}

// Band is some rows of a neighbourhood that are equally wide. They are counted from its middle.
type Band struct{ Top, Bottom, Reach int }

// Bands cuts the neighbourhood into as few as there can be. A square is one.
func (r *Ranged) Bands() (bands []Band) {
	for row, reach := range r.Reaches {
		y := row - r.Range()
		if row > 0 && reach == r.Reaches[row-1] {
			bands[len(bands)-1].Bottom = y
		} else {
			bands = append(bands, Band{Top: y, Bottom: y, Reach: reach})
		}
	}
	return bands
}
