package ruletable

import (
	"errors"
	"image"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// The limits of a table. They keep it to about a second and some hundreds of megabytes.
const (
	mostTransitions = 1 << 21
	mostEntries     = 1 << 24
	mostWork        = 1 << 27 // transitions that are sorted into the branches of a node
)

var (
	errTooManyTransitions = errors.New("with its variables and symmetries, the table has over 2,097,152 transitions")
	errTooIntricate       = errors.New("the table is too intricate: its decision tree would take over 64 MiB, " +
		"or too long to build")
)

type stateSet [4]uint64

func (s *stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }
func (s *stateSet) add(state uint8)      { s[state/64] |= 1 << (state % 64) }

// setID numbers a stateSet. That of a single state is the state.
type setID int32

// tail is what is left of a transition once some inputs have matched. Transitions that end alike share one.
type tail struct {
	set  setID  // that the next input must be in
	rest tailID // after that
}

// tailID numbers a tail. After the last input it is the result.
type tailID int32

// builder turns a list of transitions, of which the first that matches counts, into a decision tree. A node stands
// for the tails that are still in the running, and nodes with the same tails are built once.
type builder struct {
	states, inputs int
	transitions    []tailID

	sets     []stateSet
	setIDs   map[stateSet]setID
	anyState setID

	tails   []tail
	tailIDs map[tail]tailID
	results []uint8 // by tail
	certain []bool  // by tail: whether it matches anything

	entries []uint32
	byTails map[string]uint32 // the nodes
	byEntry map[string]uint32
	work    int
}

func newBuilder(states, inputs int) *builder {
	b := &builder{
		states: states, inputs: inputs, setIDs: map[stateSet]setID{}, tailIDs: map[tail]tailID{},
		byTails: map[string]uint32{}, byEntry: map[string]uint32{},
	}
	all := make([]uint8, states)
	for state := range all {
		all[state] = uint8(state)
		b.setOf(all[state])
		b.tails, b.certain = append(b.tails, tail{}), append(b.certain, true)
	}
	b.results = all
	b.anyState = b.setOf(all...)
	return b
}

func (b *builder) setOf(states ...uint8) setID {
	var set stateSet
	for _, state := range states {
		set.add(state)
	}
	id, known := b.setIDs[set]
	if !known {
		id = setID(len(b.sets))
		b.sets, b.setIDs[set] = append(b.sets, set), id
	}
	return id
}

func (b *builder) prepend(set setID, rest tailID) tailID {
	id, known := b.tailIDs[tail{set, rest}]
	if !known {
		id = tailID(len(b.tails))
		b.tailIDs[tail{set, rest}] = id
		b.tails = append(b.tails, tail{set, rest})
		b.results = append(b.results, b.results[rest])
		b.certain = append(b.certain, set == b.anyState && b.certain[rest])
	}
	return id
}

func (b *builder) whole(own setID, ring []setID, result uint8) tailID {
	id := tailID(result)
	for _, set := range slices.Backward(ring) {
		id = b.prepend(set, id)
	}
	return b.prepend(own, id)
}

func (b *builder) add(own setID, ring []setID, result uint8) error {
	if len(b.transitions) == mostTransitions {
		return errTooManyTransitions
	}
	b.transitions = append(b.transitions, b.whole(own, ring, result))
	return nil
}

func (b *builder) tree(inputs []image.Point) (*automaton.Tree, error) {
	anything := slices.Repeat([]setID{b.anyState}, b.inputs-1)
	for state := range b.states { // a cell that matches nothing stays as it is
		b.transitions = append(b.transitions, b.whole(setID(state), anything, uint8(state)))
	}
	root := b.node(b.transitions, 0)
	if b.isOverLimit() {
		return nil, errTooIntricate
	}
	return &automaton.Tree{States: b.states, Inputs: inputs, Entries: b.entries, Root: root}, nil
}

func (b *builder) isOverLimit() bool { return b.work > mostWork || len(b.entries) > mostEntries }

// node returns where the node for some tails begins, or after the last input the result.
func (b *builder) node(tails []tailID, depth int) uint32 {
	if depth == b.inputs || b.isOverLimit() {
		return uint32(tails[0])
	}
	tails = b.simplified(tails)
	if at, known := b.byTails[keyOf(tails)]; known {
		return at
	}
	branches := make([][]tailID, b.states)
	for _, id := range tails {
		t := b.tails[id]
		for word, states := range b.sets[t.set] {
			b.work += bits.OnesCount64(states)
			for ; states != 0 && b.work <= mostWork; states &= states - 1 {
				state := 64*word + bits.TrailingZeros64(states)
				branches[state] = append(branches[state], t.rest)
			}
		}
	}
	if b.isOverLimit() {
		return 0
	}
	entries := make([]uint32, b.states)
	for state, branch := range branches {
		if state > 0 && slices.Equal(branch, branches[state-1]) {
			entries[state] = entries[state-1]
		} else {
			entries[state] = b.node(slices.Clone(branch), depth+1)
		}
	}
	// Results and the places of nodes are both numbers, so equal entries make equal nodes only at one depth.
	key := keyOf(append(entries, uint32(depth)))
	at, known := b.byEntry[key]
	if !known {
		at = uint32(len(b.entries))
		b.entries, b.byEntry[key] = append(b.entries, entries...), at
	}
	b.byTails[keyOf(tails)] = at
	return at
}

// simplified drops the tails that cannot matter, and sorts those whose order does not. More lists are then the same.
func (b *builder) simplified(tails []tailID) []tailID {
	if last := slices.IndexFunc(tails, func(id tailID) bool { return b.certain[id] }); last >= 0 {
		fallback := tails[last]
		for last > 0 && b.results[tails[last-1]] == b.results[fallback] {
			last--
		}
		tails = append(tails[:last], fallback)
	}
	kept := tails[:0]
	for len(tails) > 0 {
		alike := 1
		for alike < len(tails) && b.results[tails[alike]] == b.results[tails[0]] {
			alike++
		}
		b.work += alike * bits.Len(uint(alike))
		slices.Sort(tails[:alike])
		kept = append(kept, slices.Compact(tails[:alike])...)
		tails = tails[alike:]
	}
	return kept
}

// keyOf returns a copy of some numbers as a map's key.
func keyOf[T tailID | uint32](numbers []T) string {
	return string(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers)))
}
