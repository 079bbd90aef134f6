package ruletable

import (
	"errors"
	"image"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// The limits of a table.
const mostTransitions, mostEntries = 1 << 20, 1 << 24

// A decision tree is given up once it has so many entries, or so many transitions have been sorted into its branches.
// That takes some tenths of a second.
const mostTreeEntries, mostWork = 1 << 22, 1 << 24

var (
	errTooManyTransitions = errors.New("with its variables and symmetries, the table has over 1,048,576 transitions")
	errTooLarge           = errors.New("with its variables and symmetries, the table would take over 64 MiB")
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
	root := b.node(slices.Clone(b.transitions), 0)
	if b.isOverLimit() {
		return b.masks(inputs)
	}
	return &automaton.Tree{States: b.states, Inputs: inputs, Entries: b.entries, Root: root}, nil
}

// masks is tree for a table whose tree would be too large.
func (b *builder) masks(inputs []image.Point) (*automaton.Tree, error) {
	seen := make([]bool, len(b.tails))
	transitions := slices.DeleteFunc(b.transitions, func(id tailID) bool {
		defer func() { seen[id] = true }()
		return seen[id]
	})
	words := (len(transitions) + 31) / 32
	results := b.inputs * b.states * words
	if results+len(transitions) > mostEntries {
		return nil, errTooLarge
	}
	entries := make([]uint32, results+len(transitions))
	for i, id := range transitions {
		for input := range b.inputs {
			for word, states := range b.sets[b.tails[id].set] {
				for ; states != 0; states &= states - 1 {
					entries[(input*b.states+64*word+bits.TrailingZeros64(states))*words+i/32] |= 1 << (i % 32)
				}
			}
			id = b.tails[id].rest
		}
		entries[results+i] = uint32(id)
	}
	return &automaton.Tree{States: b.states, Inputs: inputs, Entries: entries, MaskWords: words}, nil
}

func (b *builder) isOverLimit() bool { return b.work > mostWork || len(b.entries) > mostTreeEntries }

// node returns where the node for some tails begins, or after the last input the result.
func (b *builder) node(tails []tailID, depth int) uint32 {
	if depth == b.inputs || b.isOverLimit() {
		return uint32(tails[0])
	}
	tails = b.simplified(tails)
	if at, known := b.byTails[keyOf(tails)]; known {
		return at
	}
	entries := make([]uint32, b.states)
	for _, class := range b.classesOf(tails) {
		b.work += len(tails)
		if b.isOverLimit() {
			return 0
		}
		var branch []tailID
		for _, id := range tails {
			if t := b.tails[id]; b.sets[t.set].has(class[0]) {
				branch = append(branch, t.rest)
			}
		}
		entry := b.node(branch, depth+1)
		for _, state := range class {
			entries[state] = entry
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

// classesOf groups the states that the tails' next sets do not tell apart.
func (b *builder) classesOf(tails []tailID) [][]uint8 {
	sets := make([]setID, len(tails))
	for i, id := range tails {
		sets[i] = b.tails[id].set
	}
	slices.Sort(sets)
	sets = slices.Compact(sets)
	b.work += len(sets) * b.states / 4
	var classes [][]uint8
	numbers, key := map[string]int{}, make([]byte, len(sets))
	for state := range b.states {
		for i, set := range sets {
			key[i] = byte(b.sets[set][state/64] >> (state % 64) & 1)
		}
		if _, known := numbers[string(key)]; !known {
			numbers[string(key)], classes = len(classes), append(classes, nil)
		}
		number := numbers[string(key)]
		classes[number] = append(classes[number], uint8(state))
	}
	return classes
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
