package logic

// This file has the circuits that give the next state under History and under a simple table.

// HasWalls is true of History.
func (r Rule) HasWalls() bool { return r.walls != 0 }

// Wall builds whether a state of History is 6.
func Wall(b *Builder, state []Signal) Signal { return b.And(state[1], state[2]) }

// NearWall builds whether a cell that may be alive is beside a wall, from the walls among nine cells in reading order.
func (r Rule) NearWall(b *Builder, walls [9]Signal) (near Signal) {
	// A live cell is no wall, so the middle may count too. Whole columns are then alike, and their gates shared.
	for column := range 3 {
		var inColumn Signal
		for cell := column; cell < len(walls); cell += 3 {
			if (r.walls|1<<middle)>>cell&1 != 0 {
				inColumn = b.Or(inColumn, walls[cell])
			}
		}
		near = b.Or(near, inColumn)
	}
	return near
}

// remember is History's step. The states 3, 4 and 5 are marked.
func remember(b *Builder, state []Signal, lives Signal) []Signal {
	alive, twos, fours, nearWall := state[0], state[1], state[2], state[3]
	wall, fromStart := Wall(b, state), b.And(alive, fours)
	lives = b.And(lives, b.Or(wall, b.And(alive, nearWall)).Not())
	marked := b.Select(twos, alive, fours)
	ifLives, ifNot := b.And(marked, fromStart.Not()), b.And(b.Or(alive, twos), marked.Not())
	return []Signal{lives, b.Select(lives, ifLives, ifNot), b.Select(lives, fromStart, b.Or(marked, wall))}
}

// lookUp is a simple table's step.
func (r Rule) lookUp(b *Builder, state []Signal, holds Signal) []Signal {
	if r.states == 2 {
		return []Signal{holds}
	}
	next := make([]Signal, len(state))
	for p := range next {
		choices := make([]Signal, 1<<len(state))
		for own := range choices {
			outcomes := r.outcomes[own]
			choices[own] = b.Select(holds, Signal(outcomes[1]>>p&1), Signal(outcomes[0]>>p&1))
		}
		for _, plane := range state {
			for i := range len(choices) / 2 {
				choices[i] = b.Select(plane, choices[2*i+1], choices[2*i])
			}
			choices = choices[:len(choices)/2]
		}
		next[p] = choices[0]
	}
	return next
}
