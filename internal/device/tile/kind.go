package tile

import (
	"math/bits"

	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/rule"
)

// Kind is what a world's tiles hold.
type Kind struct {
	Planes  int // plane p holds bit p of each cell's state
	Colored bool
}

// Plain is a bit for each cell.
var Plain = Kind{Planes: 1}

// KindOf returns the storage that a rule needs.
func KindOf(r rule.Rule, colored bool) Kind {
	return Kind{Planes: bits.Len(uint(r.States() - 1)), Colored: colored}
}

// Bytes is the storage of one tile: its planes in both banks, and its colours once.
func (k Kind) Bytes() int64 { return int64(2*k.Planes*Side*Side/8) + k.colorBytes() }

func (k Kind) colorBytes() int64 {
	if k.Colored {
		return 4 * Side * Side
	}
	return 0
}

// Method is a way of stepping. Each backend chooses its code by it in one place.
type Method uint8

// The methods.
const (
	Logical    Method = iota // bitwise logic alone, for many generations in a pass
	Inheriting               // logic, and then a blend for each newborn
	Random                   // a draw for each cell
	Methods                  // how many have a choice of kernels, which are those so far
)

// The methods that have one kernel each.
const (
	Tabular    Method = Methods + iota // a walk down a decision tree for each cell
	Ranged                             // running sums over a large neighbourhood
	AllMethods                         // how many there are
)

// MethodOf returns the way in which a rule is stepped.
func MethodOf(r rule.Rule, colored bool) Method {
	switch {
	case r.Random():
		return Random
	case colored:
		return Inheriting
	case r.Family() == rule.LargerThanLife:
		return Ranged
	case r.Family() == rule.Table && !logic.HasCircuit(r):
		return Tabular
	}
	return Logical
}

// String names the method's rules for users.
func (m Method) String() string {
	return [AllMethods]string{"Life", "colour", "three states", "rule tables", "Larger than Life"}[m]
}
