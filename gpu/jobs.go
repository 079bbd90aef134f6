//go:build cgo

package gpu

// This file uploads the job list. A dispatch can see only one texture array, so the list is cut into
// sections whose tiles lie in one array. Where a tile's neighbour lies in another array, the job is
// pointed at one of its own array's halo slots, and the neighbour's border is copied there before each
// pass. So no kernel knows that there are several arrays.

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/lifegl/lifegl/internal/device/tile"
)

// jobList describes the jobs that stay on the device from one Plan to the next.
type jobList struct {
	depth       int // the generations in a pass
	halo        int // how many cells beyond a tile can affect it in one pass
	hostJobs    []*tile.Job
	sections    []section
	patchCopies []transfer // of backend.patches
}

// section is the jobs from first to end, which one dispatch steps. Their tiles lie in one array, which
// has enough halo slots for all their neighbours in other arrays.
type section struct {
	array         *textureArray
	first, end    int
	tallestWindow int        // in rows
	haloCopies    []transfer // of backend.haloMoves
	// resumed is set by sectionsOf if an earlier batch of the same pass has begun the section.
	resumed bool
}

func (s section) jobs() int { return s.end - s.first }

// job is a tile.Job as job.glsl has it. Its slots are local to its array, and its Changed
// gathers the changes of a batch's last pass.
type job struct {
	tile.Job
	reported packedBox // the box of changes that the host has
}

// packedBox is a tile.Box in half the room. Every empty box is the zero value.
type packedBox struct{ x0, y0, x1, y1 uint16 }

func pack(b tile.Box) packedBox {
	if b.Empty() {
		return packedBox{}
	}
	return packedBox{uint16(b.X0), uint16(b.Y0), uint16(b.X1), uint16(b.Y1)}
}

func (p packedBox) box() tile.Box {
	return tile.Box{X0: int32(p.x0), Y0: int32(p.y0), X1: int32(p.x1), Y1: int32(p.y1)}
}

// noChanges is an inside-out box, which the kernels' atomic minima and maxima grow around the first change.
var noChanges = tile.Box{X0: tile.Side, Y0: tile.Side}

// Jobs are staged, or converted, in backend.staged before they are uploaded. mostStagedJobs is how many at a time:
// few enough to stay in the processor's cache.
const mostStagedJobs = 2048

func (b *backend) Plan(jobs []*tile.Job, depth int) {
	b.jobList = jobList{depth: depth, halo: min(depth*b.rule.Range(), tile.Halo), hostJobs: jobs}
	if len(jobs) == 0 || !b.ready() {
		return
	}
	b.jobs.reserve(listBinding, len(jobs), forShaders)
	var haloMoves []tile.Move
	for first := 0; first < len(jobs); {
		s, moves := b.uploadSection(jobs, first)
		// Moves from one array share a dispatch, so they must lie together.
		slices.SortFunc(moves, func(m, n tile.Move) int { return cmp.Compare(m.From, n.From) })
		for _, move := range moves {
			from := b.arrayOf(move.From)
			s.haloCopies = addTransfer(s.haloCopies, from, s.array, len(haloMoves), b.mostMoves())
			move.From = from.local(move.From)
			haloMoves = append(haloMoves, move)
		}
		b.jobList.sections = append(b.jobList.sections, s)
		first = s.end
	}
	if len(haloMoves) > 0 {
		b.haloMoves.upload(listBinding, haloMoves)
	}
}

// uploadSection uploads as many of the jobs from first on as make a section, and returns
// the moves that fill its halo slots.
func (b *backend) uploadSection(jobs []*tile.Job, first int) (section, []tile.Move) {
	s := section{array: b.arrayOf(jobs[first].Slots[tile.Self]), first: first, end: first}
	halos := haloAssigner{array: s.array, width: int32(b.jobList.halo), moveOf: map[tile.Slot]int{}}
	// The limit is that of the kernels in which each job takes a whole work group.
	mostJobs := b.mostInList(unsafe.Sizeof(job{}), b.device.tuning.lanes)
	for _, next := range jobs[first:min(first+mostJobs, len(jobs))] {
		if !s.array.holds(next.Slots[tile.Self]) || halos.full() {
			break
		}
		if len(b.staged) == mostStagedJobs {
			b.uploadStaged(s.end)
		}
		b.staged = append(b.staged, job{Job: *next, reported: pack(next.Changed)})
		j := &b.staged[len(b.staged)-1]
		j.Changed = noChanges
		halos.localize(j)
		s.tallestWindow = max(s.tallestWindow, int(j.Window.Y1-j.Window.Y0))
		s.end++
	}
	b.uploadStaged(s.end)
	return s, halos.moves
}

// uploadStaged uploads the staged jobs, which are those just before end.
func (b *backend) uploadStaged(end int) {
	b.jobs.write(end-len(b.staged), b.staged)
	b.staged = b.staged[:0]
}

// haloAssigner hands out an array's halo slots for one section.
type haloAssigner struct {
	array  *textureArray
	width  int32             // of a halo, in cells
	moves  []tile.Move       // one into each halo slot that is in use
	moveOf map[tile.Slot]int // an index of moves, by the neighbour that the move copies
}

// full reports whether the next job might find too few halo slots. An array that has none never
// needs one, and so is never full.
func (h *haloAssigner) full() bool {
	return len(h.moves) > 0 && len(h.moves)+neighbourTiles > h.array.haloSlots
}

// localize changes a job's slots from the engine's numbers to the array's. Slot 0 is the same in both.
func (h *haloAssigner) localize(j *job) {
	for direction, slot := range j.Slots {
		if h.array.holds(slot) {
			j.Slots[direction] = h.array.local(slot)
		} else if slot != 0 {
			j.Slots[direction] = h.slotFor(slot, j.border(direction, h.width))
		}
	}
}

// slotFor returns the halo slot that will hold a copy of that part of a neighbour.
func (h *haloAssigner) slotFor(neighbour tile.Slot, border tile.Box) tile.Slot {
	if _, known := h.moveOf[neighbour]; !known {
		h.moveOf[neighbour] = len(h.moves)
		h.moves = append(h.moves, tile.Move{From: neighbour, To: h.array.haloSlot(len(h.moves))})
	}
	move := &h.moves[h.moveOf[neighbour]]
	move.Box = move.Box.Union(border)
	return move.To
}

// border is the part of a neighbour that lies in the job's halo. The direction is an index of Slots.
func (j *job) border(direction int, halo int32) tile.Box {
	column, row := direction%3, direction/3
	// Along each axis the neighbour lies before the tile, level with it, or after it.
	return tile.Box{
		X0: [3]int32{max(j.WestWidth-halo, 0), 0, 0}[column],
		X1: [3]int32{j.WestWidth, tile.Side, halo}[column],
		Y0: [3]int32{max(j.NorthHeight-halo, 0), 0, 0}[row],
		Y1: [3]int32{j.NorthHeight, tile.Side, halo}[row],
	}
}

// transfer is one dispatch that copies cells: the items from first to end of a list of moves or
// patches. They all go from one array to another, or to the same.
type transfer struct {
	from, to   *textureArray
	first, end int
	texels     int // in the largest item, if they are patches
}

// addTransfer extends the last transfer by the list's next item, which has that index. It starts
// a new transfer instead if the arrays differ, or the last one is full.
func addTransfer(transfers []transfer, from, to *textureArray, index, mostItems int) []transfer {
	if len(transfers) > 0 {
		last := &transfers[len(transfers)-1]
		if last.from == from && last.to == to && index-last.first < mostItems {
			last.end++
			return transfers
		}
	}
	return append(transfers, transfer{from: from, to: to, first: index, end: index + 1})
}

// use gives both arrays to a program that includes source.glsl.
func (t transfer) use(p *program, bank int) {
	t.to.use(p, bank)
	t.from.bindAsSource(p, bank)
}
