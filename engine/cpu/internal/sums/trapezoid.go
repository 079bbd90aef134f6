package sums

import "github.com/lifegl/lifegl/internal/base/automaton"

// trapezoid is a band whose reach may change by one from row to row. Its Reach is that of its last row. A slanted
// edge is counted in a table that adds up its rows along that slant, so a diamond needs only two.
type trapezoid struct {
	automaton.Band
	widening int // 1, 0 or -1
}

// trapezoidsOf also returns the slants of the tables that they need.
func trapezoidsOf(ranged *automaton.Ranged) (trapezoids []trapezoid, slants []int) {
	r := ranged.Range()
	if isDiamond := ranged.Size() == 2*r*(r+1)+1; isDiamond {
		return []trapezoid{
			{automaton.Band{Top: -r, Bottom: 0, Reach: r}, 1},
			{automaton.Band{Top: 1, Bottom: r, Reach: 0}, -1},
		}, []int{1, -1}
	}
	for _, band := range ranged.Bands() {
		trapezoids = append(trapezoids, trapezoid{Band: band})
	}
	return trapezoids, []int{0}
}

// outline is what decides a trapezoid's loop: its reach in its last row, and in the row above its first.
type outline struct{ lower, upper, widening int }

func (t trapezoid) outline() outline {
	return outline{t.Reach, t.Reach - t.widening*(t.Bottom-t.Top+1), t.widening}
}
