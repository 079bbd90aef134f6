// Package rowstep compiles a rule into loops that step a strip of cells: rows of 64 cells, a word each,
// that follow one another in memory. A vector then holds several rows. HashLife's leaves and the
// census's field are both stepped in this way.
//
// Nothing lies beside a strip, so each generation spoils one more cell at both ends of every row.
// Callers allow for that with a halo.
package rowstep

import (
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/machine"
)

// RowBytes is the size of a row.
const RowBytes = 8

// The pointers of the loops.
const (
	Above    machine.Base = iota // the row above the first that is stepped
	Next                         // where the first row's next generation goes
	Envelope                     // where that row's envelope is, if the strip keeps one
)

// Strip says what a strip holds. It always begins with the cells that are in state 1.
type Strip struct {
	// StatePlanes is 0 for a rule with two states. Otherwise a plane for each bit of the state follows
	// the first cells, each PlaneBytes after the one before.
	StatePlanes, PlaneBytes int
	// HasEnvelope has each new generation added to the envelope, which is every cell that has lived.
	HasEnvelope bool
}

// Compile returns the loops for the step from an even generation and from an odd one.
func (s Strip) Compile(r logic.Rule, target machine.Target) [2]*machine.Loop {
	return target.CompileGenerations(r, func(odd logic.Signal) *machine.Body {
		b := machine.NewBody()
		lines := loadLines(b, r)
		var state []logic.Signal
		addresses := []machine.Address{Next.At(0)}
		for plane := 1; plane <= s.StatePlanes; plane++ {
			state = append(state, b.Load(Above.At(plane*s.PlaneBytes+RowBytes)))
			addresses = append(addresses, Next.At(plane*s.PlaneBytes))
		}
		if r.HasWalls() {
			state = append(state, s.nearWall(b, r))
		}
		next := r.Next(b.Builder, lines, state, odd)
		if s.StatePlanes > 0 {
			next = append([]logic.Signal{r.Alive(b.Builder, next)}, next...)
		}
		if s.HasEnvelope {
			next = append(next, b.Or(next[0], b.Load(Envelope.At(0))))
			addresses = append(addresses, Envelope.At(0))
		}
		b.StoreAll(next, addresses)
		return b
	})
}

func (s Strip) nearWall(b *machine.Body, r logic.Rule) logic.Signal {
	var walls [9]logic.Signal
	for row := range 3 {
		var state []logic.Signal
		for plane := 1; plane <= s.StatePlanes; plane++ {
			state = append(state, b.Load(Above.At(plane*s.PlaneBytes+row*RowBytes)))
		}
		wall := logic.Wall(b.Builder, state)
		walls[3*row], walls[3*row+1] = b.ShiftLanes(machine.Left64, wall, 1), wall
		walls[3*row+2] = b.ShiftLanes(machine.Right64, wall, 1)
	}
	return r.NearWall(b.Builder, walls)
}

// loadLines makes the lines around each cell, whose neighbours in a row are the bits beside it.
func loadLines(b *machine.Body, r logic.Rule) (lines [3]logic.Line) {
	rows := b.LoadAll([]machine.Address{Above.At(0), Above.At(RowBytes), Above.At(2 * RowBytes)})
	west := func(cells logic.Signal) logic.Signal { return b.ShiftLanes(machine.Left64, cells, 1) }
	east := func(cells logic.Signal) logic.Signal { return b.ShiftLanes(machine.Right64, cells, 1) }
	if r.Summed {
		// Adding down the columns first leaves two vectors to shift, and not three.
		ones, twos := b.Add(rows[0], rows[2], rows[1])
		return [3]logic.Line{
			{A: west(ones), B: west(twos)},
			{Cell: rows[1], A: ones, B: twos},
			{A: east(ones), B: east(twos)},
		}
	}
	for i, row := range rows {
		lines[i] = logic.Line{Cell: row, A: west(row), B: east(row)}
	}
	return lines
}
