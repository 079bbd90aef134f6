package session

import (
	"fmt"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/base/quad"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// The states of a History rule that the window treats apart.
const (
	Envelope    = 2
	MarkedAlive = 3
	MarkedDead  = 4
	Wall        = 6
)

// WipeEnvelope empties the cells that only show where others have lived. Marks and walls stay.
func (s *Session) WipeEnvelope() error {
	return s.restate(s.World.Rule(), s.World.Seed(), func(state uint8) uint8 {
		if state == Envelope {
			return 0
		}
		return state
	})
}

// withoutCoveringEnvelope leaves out the envelope of a paste wherever it would erase something.
func (s *Session) withoutCoveringEnvelope(cells *patterns.Grid) *patterns.Grid {
	beneath, err := s.Read(cells.Bounds())
	return sim.Filtered(cells, func(x, y int64) bool {
		// If there is too much beneath to read, any of it might.
		return cells.At(x, y).State != Envelope || (err == nil && beneath.At(x, y).State == 0)
	})
}

// restate gives each cell that is not empty another state, under a rule with the same world. A tree stays one.
func (s *Session) restate(r rule.Rule, seed uint64, convert func(uint8) uint8) error {
	return s.commit(edit{apply: func(w *sim.Simulation) error {
		p, err := w.Copy()
		if err != nil {
			return err
		}
		if p.Tree != nil {
			p.Tree, err = restatedTree(p.Tree, tile.KindOf(r, false).Planes, w.Budget(), convert)
		} else {
			restateCells(p.Cells, convert)
		}
		if err != nil {
			return err
		}
		p.Rule, p.Seed, p.Colored = r, seed, false
		return w.Load(p)
	}})
}

func restateCells(cells *patterns.Grid, convert func(uint8) uint8) {
	for at, cell := range cells.All() {
		converted := patterns.Cell{State: convert(cell.State)}
		if converted != cell {
			cells.Set(at.X, at.Y, converted)
		}
	}
}

// restatedTree visits each distinct node once, however often it occurs.
func restatedTree(tree *patterns.Tree, planes int, budget int64, convert func(uint8) uint8) (*patterns.Tree, error) {
	old := quad.Tree(*tree)
	from, to := old.Store(), quad.NewStore(planes, min(budget, quad.MostBytes), false)
	known := map[quad.Node]quad.Node{quad.Empty: quad.Empty}
	var visit func(n quad.Node, level int) quad.Node
	visit = func(n quad.Node, level int) quad.Node {
		made, isKnown := known[n]
		switch {
		case isKnown || to.Full():
			return made
		case level == quad.LeafLevel:
			made = to.Leaf(restatedLeaf(from.Cells(n), planes, convert))
		default:
			q := *from.Children(n)
			made = to.Join(visit(q[0], level-1), visit(q[1], level-1), visit(q[2], level-1), visit(q[3], level-1))
		}
		known[n] = made
		return made
	}
	root, level := old.Root()
	// A copy of no cells carries the place of the tree's middle over to the new store.
	restated := old.WithRoot(quad.Empty, level).CopyTo(to).WithRoot(visit(root, level), level)
	if to.Overflowed() {
		const format = "with these states the world needs more than the budget of %s"
		return nil, remedy.MoreMemory.For(fmt.Errorf(format, memory.Format(float64(budget))))
	}
	restated.Summary() // A patterns.Tree has its counts ready.
	return (*patterns.Tree)(&restated), nil
}

func restatedLeaf(cells []quad.Plane, planes int, convert func(uint8) uint8) []quad.Plane {
	restated := make([]quad.Plane, planes)
	for state := 1; state < 1<<len(cells); state++ {
		converted := convert(uint8(state))
		for y := range quad.LeafSide {
			inState := ^uint32(0)
			for p := range cells {
				inState &= cells[p][y] ^ (uint32(state>>p&1) - 1)
			}
			for p := range restated {
				restated[p][y] |= inState * uint32(converted>>p&1)
			}
		}
	}
	return restated
}
