package cpu

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/machine"
)

// ruleLoops is a rule as code for transposedCells. An iteration takes a vector from each stripe.
type ruleLoops struct {
	borders    *machine.Loop
	generation [2]*machine.Loop // from an even one and from an odd one, or nil where lifePortable serves
	findAlive  *machine.Loop    // from the states, if there are several planes
	// Under History, findWalls is like findAlive, and findNearWalls turns its result into a plane after the states.
	findWalls, findNearWalls *machine.Loop
	vectorBytes              int
}

type ruleOnTarget struct {
	rule   logic.Rule
	target string
}

// compiledRules spares a search, which makes thousands of worlds, from compiling for each.
var compiledRules, _ = lru.New[ruleOnTarget, *ruleLoops](16) // it refuses only a size of 0

// compileRule returns a rule's loops. Life has a circuit of its own, and where that would be
// interpreted it has no loop for a generation, because lifePortable is faster.
func compileRule(r logic.Rule, planes int, target machine.Target) *ruleLoops {
	key := ruleOnTarget{r, target.Name}
	if loops, known := compiledRules.Get(key); known {
		return loops
	}
	loops := &ruleLoops{borders: target.Compile(bordersBody()), vectorBytes: target.VectorBytes()}
	if r != logic.Life {
		body := func(odd logic.Signal) *machine.Body { return generationBody(r, planes, odd) }
		loops.generation = target.CompileGenerations(r, body)
	} else if !loops.borders.Interpreted() {
		loops.generation = target.CompileGenerations(r, lifeBody)
	}
	if planes > 1 {
		loops.findAlive = target.Compile(findBody(planes, r.Alive))
	}
	if r.HasWalls() {
		loops.findWalls = target.Compile(findBody(planes, logic.Wall))
		loops.findNearWalls = target.Compile(nearWallsBody(r, planes))
	}
	compiledRules.Add(key, loops)
	return loops
}

// direction is the step from one of a worker's two transposedCells to the other. Its pointers are set once
// for a pass, because setting them for each generation would slow a small window down by a tenth.
type direction struct {
	from, to              *transposedCells
	stride, length        int // of a row and of a band, in bytes
	border                int // the bytes to fill at each end of a band
	memory, bordersMemory machine.Memory
}

// point readies the worker's directions for rows and bands of those lengths.
func (l *ruleLoops) point(w *worker, stride, length int) {
	for i := range w.directions {
		d := &w.directions[i]
		d.from, d.to = &w.live[i], &w.live[1-i]
		d.stride, d.length = stride, length
		// A cell's farthest neighbour is a row and a byte away.
		d.border = roundUp(stride+1, l.vectorBytes)
		d.bordersMemory.Point(bandStart, d.from.at(0))
		d.bordersMemory.Point(bandEnd, d.from.at(length-d.border))
		d.bordersMemory.Point(borderBefore, d.from.at(-d.border))
		d.bordersMemory.Point(borderAfter, d.from.at(length))
		d.memory.Point(rowAbove, d.from.at(-stride))
		d.memory.Point(rowItself, d.from.at(0))
		d.memory.Point(rowBelow, d.from.at(stride))
		d.memory.Point(nextRow, d.to.at(0))
		if w.states != nil {
			d.memory.Point(statePlanes, w.states[borderBytes:])
		}
	}
}

func (l *ruleLoops) fillBorders(d *direction) {
	if l.borders.Interpreted() {
		d.from.fillBorders(d.stride, d.length)
	} else {
		l.borders.Run(&d.bordersMemory, d.border)
	}
}

// step writes the generation after the given one.
func (l *ruleLoops) step(d *direction, generation int64) {
	l.fillBorders(d)
	if loop := l.generation[generation&1]; loop != nil {
		loop.Run(&d.memory, d.length)
	} else {
		lifePortable(d.to, d.from, d.stride, d.length)
	}
}
