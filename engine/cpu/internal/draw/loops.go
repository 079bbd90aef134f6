package draw

import (
	"encoding/binary"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/machine"
)

// loops is the vector code for a column.
type loops struct {
	// survey marks the restless cells, and copies the column as if there were none.
	survey *machine.Loop
	// draw decides each cell by the top byte of its draw, and marks those for which that is not enough.
	draw        *machine.Loop
	vectorBytes int
}

// The pointers of the loops.
const (
	cellsBase machine.Base = iota // the column to the left of the one that is stepped
	nextBase
	rowKeysBase
	notesBase
)

// The notes are planes for a section of a column. The indices are as bytesOf leaves them.
const (
	restlessPlane = iota
	tiesPlane
	firstIndexPlane
	notePlanes = firstIndexPlane + 8
)

// A section is as many rows as keep the notes in the nearest cache.
const (
	sectionRows = 128
	noteBytes   = sectionRows*wordBytes + machine.WidestVector
)

// A hash takes half a word, so a vector of keys has those of two columns by turns.
const halfWidth = Width / 2

// What does not change down a column lies at these offsets, a whole vector for each word.
const (
	insideAt     = 0 // the cells that lie within the world
	columnKeysAt = insideAt + machine.WidestVector
	topsAt       = columnKeysAt + halfWidth*machine.WidestVector
	fixedBytes   = topsAt + 2*machine.TableBytes
)

type loopsKey struct {
	form
	target string
}

var compiled, _ = lru.New[loopsKey, *loops](64) // it refuses only a size of 0

// compile returns nil where there can be no machine code.
func compile(f form, target machine.Target) *loops {
	key := loopsKey{f, target.Name}
	l, known := compiled.Get(key)
	if !known {
		l = &loops{target.Compile(surveyBody(f)), target.Compile(drawBody(f, target)), target.VectorBytes()}
		compiled.Add(key, l)
	}
	if l.draw.Interpreted() {
		return nil
	}
	return l
}

func fixed(b *machine.Body, offset int) logic.Signal {
	return b.Load(machine.Place{Base: machine.Fixed, Offset: offset})
}

func inNotes(plane int) machine.Place {
	return machine.Place{Base: notesBase, Offset: plane * noteBytes}
}
func inNext(plane int) machine.Place { return machine.Place{Base: nextBase, Offset: Offset(plane, 0)} }

func store(b *machine.Body, cells logic.Signal, to machine.Place) {
	b.Store([]logic.Signal{cells}, []machine.Place{to})
}

func surveyBody(f form) *machine.Body {
	b := machine.NewBody()
	n, inside := neighbourhood{b, f}, fixed(b, insideAt)
	store(b, b.And(n.restless(), inside), inNotes(restlessPlane))
	store(b, b.And(n.is(1, 0, 0), inside), inNext(Blue))
	store(b, b.And(n.is(2, 0, 0), inside), inNext(Red))
	return b
}

func drawBody(f form, target machine.Target) *machine.Body {
	b := machine.NewBody()
	n := neighbourhood{b, f}
	index, entries := n.index()
	for j, indices := range n.bytesOf(index) {
		store(b, indices, inNotes(firstIndexPlane+j))
	}
	tables := []machine.Place{{Base: machine.Fixed, Offset: topsAt}}
	if f.twoThresholds() {
		tables = append(tables, machine.Place{Base: machine.Fixed, Offset: topsAt + machine.TableBytes})
	}

	// Averaging with a byte of 0xff or 0 shifts a bit in from the top, so that of round j ends as bit j.
	passed, ties := make([]logic.Signal, len(tables)), logic.False
	for j := range 8 {
		draws, tied := topsOfDraws(b, j), logic.False
		b.Compute(draws)
		for i, tops := range target.Lookup(b, b.Load(inNotes(firstIndexPlane+j)), entries, tables...) {
			passed[i] = b.Calculate(machine.Average8, passed[i], b.Calculate(machine.Greater8, draws, tops))
			tied = b.Or(tied, b.Calculate(machine.Equal8, draws, tops))
		}
		ties = b.Calculate(machine.Average8, ties, tied)
		b.Compute(append(passed, ties)...)
	}
	occupied := b.Or(passed[0], n.cannotBecome(0))
	red := b.And(passed[len(passed)-1], n.cannotBecome(2).Not())

	// Tied cells are empty for now.
	inside := fixed(b, insideAt)
	occupied = b.And(occupied, b.And(inside, ties.Not()))
	store(b, b.And(occupied, red.Not()), inNext(Blue))
	store(b, b.And(occupied, red), inNext(Red))
	store(b, b.And(ties, inside), inNotes(tiesPlane))
	return b
}

const hashBytes = 4

// topsOfDraws returns the top byte of the draw of each cell 8*i + j, as a signed number in byte i.
// It is the twin of noise.Mix, whose last step leaves that byte alone.
func topsOfDraws(b *machine.Body, j int) logic.Signal {
	// The four hashes go in step, so that a processor has others to work on while one multiplies.
	var hashes [hashBytes]logic.Signal
	for i := range hashes {
		columnKey := fixed(b, columnKeysAt+(8*i+j)*machine.WidestVector)
		hashes[i] = b.Calculate(machine.Add32, b.Load(machine.Place{Base: rowKeysBase}), columnKey)
	}
	round := func(shift int, factor uint32) {
		for i, h := range hashes {
			h = b.Xor(h, b.ShiftLanes(machine.Right32, h, shift))
			hashes[i] = b.Calculate(machine.Multiply32, h, b.Constant(binary.LittleEndian.AppendUint32(nil, factor)...))
		}
		b.Compute(hashes[:]...)
	}
	round(16, noise.FirstMixFactor)
	round(15, noise.SecondMixFactor)
	tops := b.Constant(signBit)
	for i, h := range hashes {
		tops = b.Xor(tops, b.Calculate(machine.Shuffle8, h, b.Constant(topByteTo(i)...)))
	}
	return tops
}

// topByteTo is the shuffle that moves the top byte of each hash to byte i, and clears the others.
func topByteTo(i int) []byte {
	shuffle := make([]byte, 16)
	for at := range shuffle {
		shuffle[at] = 0x80
		if at%hashBytes == i {
			shuffle[at] = byte(at - i + hashBytes - 1)
		}
	}
	return shuffle
}
