package rule

const mostStates = 256

// State describes one state of a rule.
type State struct {
	// Name is what people call it. Dying states share one name.
	Name string
	// Color is 0xRRGGBB, if HasColor is set. Otherwise the user picks the colour: the background's
	// for state 0, and the cells' for any other.
	Color    uint32
	HasColor bool
	// Alive is whether such a cell counts in the population. As in Golly, a dying cell does.
	Alive bool
	// Dying is whether such a cell goes on to AgesTo whatever its neighbours are.
	Dying bool
	// AgesTo is the next state of a dying cell, and of a live one that does not survive.
	AgesTo uint8
}

var threeStates = [3]State{
	{Name: "empty"},
	{Name: "blue", Color: 0x3d8bfd, HasColor: true, Alive: true},
	{Name: "red", Color: 0xff5047, HasColor: true, Alive: true},
}

// States is how many states a cell can have, the empty state 0 included.
func (r Rule) States() int {
	switch {
	case r.definition != nil:
		return len(r.definition.States)
	case r.ThreeState:
		return len(threeStates)
	case r.history:
		return len(historyStates)
	}
	return max(int(r.generations), 2)
}

// State describes a state, which should be below States.
func (r Rule) State(state uint8) State {
	last := r.States() - 1
	switch {
	case r.definition != nil:
		return State(r.definition.States[min(int(state), last)])
	case r.ThreeState:
		return threeStates[min(int(state), last)]
	case r.history:
		return historyStates[min(int(state), last)]
	}
	return agingState(state, last)
}

// agingState describes a state of a Life-like or a Generations rule.
func agingState(state uint8, last int) State {
	if state == 0 {
		return State{Name: "dead"}
	}
	var next uint8
	if int(state) < last {
		next = state + 1
	}
	if state == 1 {
		return State{Name: "alive", Alive: true, AgesTo: next}
	}
	color := dyingColor(int(state)-2, max(last-2, 1))
	return State{Name: "dying", Color: color, HasColor: true, Alive: true, Dying: true, AgesTo: next}
}

// dyingColor fades from orange at age 0 to violet at the oldest age. Both show on dark and on light.
func dyingColor(age, oldest int) (color uint32) {
	const orange, violet = 0xff9a2e, 0x6b46c1
	age = min(age, oldest)
	for _, shift := range []int{16, 8, 0} {
		from, to := orange>>shift&0xff, violet>>shift&0xff
		color |= uint32((from*(oldest-age)+to*age)/oldest) << shift
	}
	return color
}

// StateName is what a state is called.
func (r Rule) StateName(state uint8) string { return r.State(state).Name }

// HasDyingStates reports whether the states above 1 are stages that a cell passes through after
// its death. Where they are not, each is a kind of cell in its own right.
func (r Rule) HasDyingStates() bool { return r.States() > 2 && r.State(2).Dying }

// SoupStates is how many states, from state 1, a soup's cells are spread over.
func (r Rule) SoupStates() int {
	if r.ThreeState || r.Family() == Table {
		return r.States() - 1
	}
	return 1
}

// Random reports whether a cell's fate depends on the world's seed. OddsOf then gives it, and not Next.
func (r Rule) Random() bool { return r.ThreeState }
