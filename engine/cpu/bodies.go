package cpu

import (
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/machine"
)

// This file describes the loops over transposedCells, which compile.go compiles and runs.

// The pointers of the loop that fills the borders.
const (
	bandStart machine.Base = iota
	bandEnd                // as far before the end as the border is long
	borderBefore
	borderAfter
)

// bordersBody moves the ends of each band to the next higher bit, and their starts to the next lower.
func bordersBody() *machine.Body {
	b := machine.NewBody()
	for j := range 8 {
		end := b.Load(inStripe(bandEnd, j))
		b.Store(b.Calculate(machine.Add8, end, end), inStripe(borderBefore, j))
		start := b.Load(inStripe(bandStart, j))
		b.Store(b.And(b.ShiftLanes(machine.Right16, start, 1), b.Constant(0x7f)), inStripe(borderAfter, j))
	}
	return b
}

// The pointers of the other loops: live cells in three rows and in the next generation, and
// the worker's states.
const (
	rowAbove machine.Base = iota
	rowItself
	rowBelow
	nextRow
	statePlanes
)

func inStripe(base machine.Base, j int) machine.Address { return base.At(stripeOffset(j)) }

// loadColumn returns stripe j's cells in the row above, the row itself and the row below.
func loadColumn(b *machine.Body, j int) [3]logic.Signal {
	own := b.Load(inStripe(rowItself, j))
	return [3]logic.Signal{b.Load(inStripe(rowAbove, j)), own, b.Load(inStripe(rowBelow, j))}
}

func stateAddresses(planes, j int) (addresses []machine.Address) {
	for plane := range planes {
		addresses = append(addresses, statePlanes.At(plane*len(transposedCells{})+stripeOffset(j)))
	}
	return addresses
}

// findBody writes which cells' states are of some kind.
func findBody(planes int, is func(*logic.Builder, []logic.Signal) logic.Signal) *machine.Body {
	b := machine.NewBody()
	for j := range 8 {
		b.Store(is(b.Builder, b.LoadAll(stateAddresses(planes, j))), inStripe(nextRow, j))
	}
	return b
}

func nearWallsBody(r logic.Rule, planes int) *machine.Body {
	b := machine.NewBody()
	for j := range 8 {
		var walls [9]logic.Signal
		for column := range 3 {
			for row, wall := range loadColumn(b, j-1+column) {
				walls[3*row+column] = wall
			}
		}
		b.Store(r.NearWall(b.Builder, walls), stateAddresses(planes+1, j)[planes])
	}
	return b
}

// lifeBody is generationBody for Conway's rule, with its shorter circuit.
func lifeBody(logic.Signal) *machine.Body {
	b := machine.NewBody()
	column := func(j int) logic.Line {
		cells := loadColumn(b, j)
		ones, twos := b.AddBySelect(cells[0], cells[2], cells[1])
		b.Compute(ones, twos) // together, so that each cell is loaded once
		return logic.Line{Cell: cells[1], A: ones, B: twos}
	}
	for j := 0; j < 8; j += 2 {
		columns := [4]logic.Line{column(j - 1), column(j), column(j + 1), column(j + 2)}
		left, right := logic.NextOfLifePair(b.Builder, columns)
		b.Store(left, inStripe(nextRow, j))
		b.Store(right, inStripe(nextRow, j+1))
	}
	return b
}

// generationBody builds the rule for all eight stripes together, so that they share the gates that
// look at a column.
func generationBody(r logic.Rule, planes int, odd logic.Signal) *machine.Body {
	b := machine.NewBody()
	cell := func(row machine.Base, j int) logic.Signal { return b.Load(inStripe(row, j)) }
	for j := range 8 {
		var lines [3]logic.Line
		for i, row := range []machine.Base{rowAbove, rowItself, rowBelow} {
			if r.Summed {
				column := loadColumn(b, j-1+i)
				lines[i].Cell = column[1]
				lines[i].A, lines[i].B = b.Add(column[0], column[2], column[1])
			} else {
				lines[i] = logic.Line{A: cell(row, j-1), Cell: cell(row, j), B: cell(row, j+1)}
			}
		}
		if planes == 1 {
			b.Store(r.Next(b.Builder, lines, nil, odd)[0], inStripe(nextRow, j))
			continue
		}
		addresses := stateAddresses(planes, j)
		state := b.LoadAll(addresses)
		if r.HasWalls() {
			state = append(state, b.Load(stateAddresses(planes+1, j)[planes]))
		}
		next := r.Next(b.Builder, lines, state, odd)
		b.StoreAll(append(next, r.Alive(b.Builder, next)), append(addresses, inStripe(nextRow, j)))
	}
	return b
}
