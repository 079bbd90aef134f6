package hashlife

// This file makes the parts of a range of a frame's batch, and puts their results together.

import (
	"slices"
	"unsafe"

	"github.com/lifegl/lifegl/internal/base/quad"
)

// scratch is a worker's memory for one piece of work.
type scratch struct {
	maker    quad.Maker
	stepper  leafStepper
	children [atATime]quad.Quarters
	quarters [9 * atATime]quad.Quarters
	nodes    [9 * atATime]quad.Node
	cells    []quad.Plane
}

// mostNodesMade is for each node in one stage: five parts and nine notes, or thirteen parts and four notes.
const mostNodesMade = 17

// flat returns the same memory as a list of nodes.
func flat(quarters []quad.Quarters) []quad.Node {
	return unsafe.Slice((*quad.Node)(unsafe.Pointer(unsafe.SliceData(quarters))), 4*len(quarters))
}

// extend lengthens a list, and returns the new part for filling in.
func extend(list *[]quad.Node, n int) []quad.Node {
	old := len(*list)
	*list = slices.Grow(*list, n)[:old+n]
	return (*list)[old:]
}

func (w *worker) childrenOf(f *frame, from, to int) []quad.Quarters {
	s, areNotes := w.store, !isLongest(w.level, f.generations)
	for i, n := range f.wanted[f.done+from : f.done+to] {
		if areNotes {
			n = s.Children(n)[0]
		}
		w.children[i] = *s.Children(n)
	}
	return w.children[:to-from]
}

// joinAll returns the nodes for the first so many of w.quarters.
func (w *worker) joinAll(count int) []quad.Node {
	w.store.JoinAll(&w.maker, w.nodes[:], w.quarters[:count])
	return w.nodes[:count]
}

// split makes the nine parts of each node.
func (w *worker) split(f *frame, from, to int) {
	s, children := w.store, w.childrenOf(f, from, to)
	s.Touch(&w.maker, flat(children))
	for i := range children {
		q, between := &children[i], w.quarters[5*i:][:5]
		a, b, c, d := s.Children(q[0]), s.Children(q[1]), s.Children(q[2]), s.Children(q[3])
		between[0].Set(a[1], b[0], a[3], b[2])
		between[1].Set(a[2], a[3], c[0], c[1])
		between[2].Set(a[3], b[2], c[1], d[0])
		between[3].Set(b[2], b[3], d[0], d[1])
		between[4].Set(c[1], d[0], c[3], d[2])
	}
	joined, parts := w.joinAll(5*len(children)), extend(&f.nine, 9*len(children))
	for i := range children {
		q, between, nine := &children[i], joined[5*i:][:5], parts[9*i:][:9]
		nine[0], nine[1], nine[2] = q[0], between[0], q[1]
		nine[3], nine[4], nine[5] = between[1], between[2], between[3]
		nine[6], nine[7], nine[8] = q[2], between[4], q[3]
	}
	w.claim(parts)
}

// regroup makes the four parts of each node from the results of its nine.
func (w *worker) regroup(f *frame, from, to int) {
	s, results := w.store, w.nodes[:9*(to-from)]
	for i, part := range f.nine[9*from : 9*to] {
		results[i] = s.Memo(part)
	}
	w.makeFours(f, results)
}

// center makes the four parts of each node as they are now.
func (w *worker) center(f *frame, from, to int) {
	s, children := w.store, w.childrenOf(f, from, to)
	s.Touch(&w.maker, flat(children))
	for _, child := range flat(children) {
		s.Touch(&w.maker, s.Children(child)[:])
	}
	for i := range children {
		grid := s.Grandchildren(children[i])
		for part := range 9 {
			upper, lower := grid[part/3][part%3:], grid[part/3+1][part%3:]
			w.quarters[9*i+part].Set(
				s.Children(upper[0])[3], s.Children(upper[1])[2], s.Children(lower[0])[1], s.Children(lower[1])[0])
		}
	}
	w.makeFours(f, w.joinAll(9*len(children)))
}

// makeFours joins each square of three nodes by three into four overlapping parts.
func (w *worker) makeFours(f *frame, nines []quad.Node) {
	squares := len(nines) / 9
	for i := range squares {
		r, four := nines[9*i:][:9], w.quarters[4*i:][:4]
		four[0].Set(r[0], r[1], r[3], r[4])
		four[1].Set(r[1], r[2], r[4], r[5])
		four[2].Set(r[3], r[4], r[6], r[7])
		four[3].Set(r[4], r[5], r[7], r[8])
	}
	parts := extend(&f.four, 4*squares)
	w.store.JoinAll(&w.maker, parts, w.quarters[:len(parts)])
	w.claim(parts)
}

// claim gives the frame below those parts that have no result, and that no worker has claimed. For a short jump it
// first replaces the parts by their notes.
func (w *worker) claim(parts []quad.Node) {
	below := &w.frames[w.level-1]
	if !isLongest(w.level-1, below.generations) {
		for i, part := range parts {
			w.quarters[i] = quad.Note(part, w.noteKey(below.generations))
		}
		w.store.JoinAll(&w.maker, parts, w.quarters[:len(parts)])
	}
	below.wanted = w.store.ClaimAll(&w.maker, below.wanted, parts)
}

// assemble joins the results of each node's four parts, which gives its own.
func (w *worker) assemble(f *frame, from, to int) {
	s, results := w.store, flat(w.quarters[:to-from])
	for i, part := range f.four[4*from : 4*to] {
		results[i] = s.Memo(part)
	}
	w.remember(f.wanted[f.done+from:], w.joinAll(to-from))
}

// stepLeaves works out the results of a batch of nodes that are four leaves each.
func (w *worker) stepLeaves(f *frame) {
	s, children, planes := w.store, w.childrenOf(f, 0, f.batch), w.store.Planes()
	s.TouchLeaves(&w.maker, flat(children))
	if w.cells == nil {
		w.cells = make([]quad.Plane, atATime*planes)
	}
	for i := range children {
		w.stepper.step(w.kernel, w.cells[i*planes:][:planes], s, &children[i], int(f.generations), w.parity)
	}
	results := w.nodes[:len(children)]
	s.LeafAll(&w.maker, results, w.cells)
	w.remember(f.wanted[f.done:], results)
}

func (w *worker) remember(nodes, results []quad.Node) {
	for i, result := range results {
		w.store.PublishMemo(nodes[i], result)
	}
}
