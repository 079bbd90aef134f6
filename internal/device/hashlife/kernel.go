package hashlife

import (
	"unsafe"

	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/lookup"
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/internal/device/rowstep"
	"github.com/lifegl/lifegl/rule"
)

const (
	baseLevel = quad.LeafLevel + 1
	// leafHalo is how many cells four leaves have around the leaf in their middle.
	leafHalo = quad.LeafSide / 2
	// reach is the most generations for which they decide that leaf. The rule's range must be 1.
	reach = leafHalo
)

// rows is a plane of four leaves, with room for the widest vector to overrun it.
type rows [2*quad.LeafSide + machine.WidestVector/rowstep.RowBytes]uint64

// fourLeaves is the cells in state 1 and then, if there are more than two states, the planes of the states.
type fourLeaves [1 + 8]rows

func (f *fourLeaves) bytes() []byte { return (*[unsafe.Sizeof(*f)]byte)(unsafe.Pointer(f))[:] }

// kernel is a rule's code for stepping four leaves as a strip of rows. A generation has two rows fewer than
// the last, and begins where that did, so that every store is aligned.
type kernel struct {
	rule       rule.Rule
	alternates bool
	generation [2]*machine.Loop // from an even one, and from an odd one
	oddIsAlive bool             // as under History, where others have only state 1
	table      *lookup.Rule     // in place of all those, for a rule that has no circuit
}

func newKernel(r rule.Rule, planes int, target machine.Target) *kernel {
	if !logic.HasCircuit(r) {
		return &kernel{rule: r, table: lookup.New(r.Definition().Tree())}
	}
	strip := rowstep.Strip{PlaneBytes: int(unsafe.Sizeof(rows{}))}
	if planes > 1 {
		strip.StatePlanes = planes
	}
	circuit := logic.Of(r)
	return &kernel{
		rule: r, alternates: circuit.Alternates, oddIsAlive: circuit.HasWalls(),
		generation: strip.Compile(circuit, target),
	}
}

// leafStepper is one thread's memory for running a kernel.
type leafStepper struct {
	memory  machine.Memory
	buffers *[2]fourLeaves
	block   *lookup.Block
}

// step gives the middle of four leaves after 0 to reach generations.
func (l *leafStepper) step(
	k *kernel, result []quad.Plane, s *quad.Store, leaves *quad.Quarters, generations, parity int,
) {
	if k.table != nil {
		l.lookUp(k.table, result, s, leaves, generations)
		return
	}
	if l.buffers == nil {
		l.buffers = new([2]fourLeaves)
	}
	from, to := &l.buffers[0], &l.buffers[1]
	// With two states, the cells in state 1 are the only plane.
	firstPlane := min(len(result)-1, 1)
	// Only so many rows above the centre, and as many below it, can reach the result.
	half := quad.LeafSide/2 + generations
	top := quad.LeafSide - half
	for p := range result {
		plane := &from[firstPlane+p]
		joinRows(plane[:half], s.Cells(leaves[0])[p][top:], s.Cells(leaves[1])[p][top:])
		joinRows(plane[half:2*half], s.Cells(leaves[2])[p][:], s.Cells(leaves[3])[p][:])
	}
	if k.oddIsAlive {
		from[0] = from[1]
	} else if firstPlane > 0 {
		from.findAlive(len(result), 2*half)
	}
	for g := range generations {
		l.memory.Point(rowstep.Above, from.bytes())
		l.memory.Point(rowstep.Next, to.bytes())
		k.generation[(parity+g)&1].Run(&l.memory, 2*(half-1-g)*rowstep.RowBytes)
		from, to = to, from
	}
	for p := range result {
		for y, row := range from[firstPlane+p][:quad.LeafSide] {
			result[p][y] = uint32(row >> leafHalo)
		}
	}
}

// lookUp is step for a table.
func (l *leafStepper) lookUp(
	table *lookup.Rule, result []quad.Plane, s *quad.Store, leaves *quad.Quarters, generations int,
) {
	if l.block == nil {
		l.block = new(lookup.Block)
	}
	for p := range result {
		plane := &l.block.Planes[p]
		joinRows(plane[:quad.LeafSide], s.Cells(leaves[0])[p][:], s.Cells(leaves[1])[p][:])
		joinRows(plane[quad.LeafSide:], s.Cells(leaves[2])[p][:], s.Cells(leaves[3])[p][:])
	}
	unneeded := leafHalo - generations
	needed := ^uint64(0) >> (2 * unneeded) << unneeded
	region := lookup.Region{Rows: needed, Columns: needed}
	table.Step(l.block, region, region, generations)
	for p := range result {
		for y, row := range l.block.Planes[p][leafHalo:][:quad.LeafSide] {
			result[p][y] = uint32(row >> leafHalo)
		}
	}
}

// findAlive marks the cells that are in the lowest plane of the states and in no other.
func (f *fourLeaves) findAlive(planes, rows int) {
	for y := range rows {
		alive := f[1][y]
		for p := 2; p <= planes; p++ {
			alive &^= f[p][y]
		}
		f[0][y] = alive
	}
}

// joinRows puts the rows of two leaves side by side.
func joinRows(rows []uint64, left, right []uint32) {
	left, right = left[:len(rows)], right[:len(rows)]
	for y := range rows {
		rows[y] = uint64(left[y]) | uint64(right[y])<<quad.LeafSide
	}
}
