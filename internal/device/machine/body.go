package machine

import (
	"bytes"
	"slices"

	"github.com/lifegl/lifegl/internal/device/logic"
)

// Body is one turn of a loop.
type Body struct {
	*logic.Builder
	inputs    []Place
	constants []byte // a widest vector of each
	groups    []group
}

// group is gates to compute, and the places to which they are then written, if any.
type group struct {
	gates  []int
	places []Place
}

// NewBody starts a body that does nothing.
func NewBody() *Body { return &Body{Builder: logic.NewBuilder()} }

// Load returns the cells at a place.
func (b *Body) Load(from Place) logic.Signal {
	if !slices.Contains(b.inputs, from) {
		b.inputs = append(b.inputs, from)
	}
	return b.Input(slices.Index(b.inputs, from))
}

// Constant returns a vector that repeats some bytes, whose number is a power of two.
func (b *Body) Constant(pattern ...byte) logic.Signal {
	vector := bytes.Repeat(pattern, WidestVector/len(pattern))
	at := 0
	for at < len(b.constants) && !bytes.HasPrefix(b.constants[at:], vector) {
		at += WidestVector
	}
	if at == len(b.constants) {
		b.constants = append(b.constants, vector...)
	}
	return b.Load(Place{scratch, at})
}

// gateOf returns a gate whose result is the signal itself, and not its inverse.
func (b *Body) gateOf(signal logic.Signal) int {
	switch {
	case signal.Inverted():
		signal = b.Xor(signal.Not(), b.Constant(0xff))
	case signal == logic.False:
		signal = b.Constant(0)
	}
	return signal.Gate()
}

// Store computes all the signals, and then writes each to its place. Only gates of this call
// and of earlier ones may take what was there, and a place that is first loaded later has the new value.
func (b *Body) Store(signals []logic.Signal, places []Place) {
	g := group{places: places}
	for _, signal := range signals {
		g.gates = append(g.gates, b.gateOf(signal))
	}
	b.groups = append(b.groups, g)
}

// Compute has the signals made before those of later calls, which frees the registers of what
// they are made from.
func (b *Body) Compute(signals ...logic.Signal) {
	var g group
	for _, signal := range signals {
		g.gates = append(g.gates, signal.Gate())
	}
	b.groups = append(b.groups, g)
}
