package cpu

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/lifegl/lifegl/engine/cpu/internal/inherit"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/rule"
)

const (
	rowBytes   = tile.Side / 8
	planeBytes = tile.Side * rowBytes
)

// plane is a tile's bit plane as bytes, so that a window can start at any byte.
// The spare rows let a whole row be copied from any offset, and keep planes a
// cache line apart.
type plane [planeBytes + 2*rowBytes]byte

func (p *plane) word(y, w int32) uint64 { return binary.LittleEndian.Uint64(p[y*rowBytes+w*8:]) }

func (p *plane) setWord(y, w int32, cells uint64) {
	binary.LittleEndian.PutUint64(p[y*rowBytes+w*8:], cells)
}

// setMasked replaces the cells of a word that are in the mask.
func (p *plane) setMasked(y, w int32, mask, cells uint64) {
	p.setWord(y, w, p.word(y, w)&^mask|cells&mask)
}

func (p *plane) row(y int32) *[rowBytes]byte { return (*[rowBytes]byte)(p[y*rowBytes:]) }

// storage is one slot: a tile's planes in both banks, and its colours if it has any.
type storage struct {
	planes [2][]plane // by bank
	colors *inherit.Colors
}

// backend is the processor's tile.Backend.
type backend struct {
	kind    tile.Kind
	kernels *kernelSet
	slots   []storage
	workers []*worker // by thread, and nil until it is used

	rule    rule.Rule
	groups  automaton.Groups
	stepper stepper
	find    tile.Finder
	palette view.Palette // of the picture that is being sampled

	// These are the plan, and what its last batch found.
	jobs    []*tile.Job
	depth   int
	patches [][]tile.Patch // by the tile that they fill
	boxes   []tile.Box     // what each job's last pass changed
	changes []tile.Change
}

func (b *backend) Limits() tile.Limits {
	depth := b.stepper.deepest()
	return tile.Limits{
		Tiles: 4096, Jobs: math.MaxInt32, Batch: max(depth, 8), Slack: 1.03,
		Depth: depth, AnyDepth: depth > 1, InPlace: b.kind.Colored,
	}
}

func (b *backend) Configure(r rule.Rule, seed uint64) {
	b.rule = r
	b.groups = view.GroupsOf(r)
	b.stepper = b.stepperFor(r, seed)
}

func (b *backend) SetFinder(find tile.Finder) { b.find = find }

func (b *backend) Prepare(int) { b.stepper.prepare() }
func (*backend) Err() error    { return nil }
func (b *backend) Release()    { b.slots = nil }

func (b *backend) Grow(_, slots int) int {
	added := slots - len(b.slots)
	each := b.kind.Planes
	planes := make([]plane, 2*each*added)
	var colors []inherit.Colors
	if b.kind.Colored {
		colors = make([]inherit.Colors, added)
	}
	for i := range added {
		s := storage{planes: [2][]plane{planes[i*each:][:each], planes[(added+i)*each:][:each]}}
		if colors != nil {
			s.colors = &colors[i]
		}
		b.slots = append(b.slots, s)
	}
	return slots
}

// each calls do for 0 to n-1, on all cores if that is worth waking them.
func (b *backend) each(n int, parallel bool, do func(w *worker, i int)) {
	threads := 1
	if parallel {
		threads = max(min(len(b.workers), n), 1)
	}
	// Runs of consecutive tiles keep a thread's halos in its own cache.
	run := max(min(n/(16*threads), 32), 1)
	var next atomic.Int64
	work := func(thread int) {
		if b.workers[thread] == nil {
			b.workers[thread] = new(worker)
		}
		for {
			end := int(next.Add(int64(run)))
			if end-run >= n {
				return
			}
			for i := end - run; i < min(end, n); i++ {
				do(b.workers[thread], i)
			}
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
}

func (b *backend) Fill(places []tile.Place, bank int, soup noise.Soup) {
	b.each(len(places), len(places) > 8, func(_ *worker, i int) {
		place := places[i]
		s := b.slots[place.Slot]
		if soup.Alive.Empty() && place.Box == tile.Whole {
			clear(s.planes[bank])
			return
		}
		for y := place.Box.Y0; y < place.Box.Y1; y++ {
			for w := place.Box.X0 / 64; w*64 < place.Box.X1; w++ {
				mask := place.Box.Mask(w * 64)
				cells := soupWord(soup.Alive, soup.Red, place.X+int64(w)*64, place.Y+int64(y), mask)
				if soup.States > 1 {
					cells = withStates(&soup, place.X+int64(w)*64, place.Y+int64(y), cells[0])
				}
				for i := range s.planes[bank] {
					s.planes[bank][i].setMasked(y, w, mask, cells[i])
				}
				if s.colors != nil {
					s.colorSoup(soup, place, w*64, y, cells[0])
				}
			}
		}
	})
}

// soupWord returns the planes of 64 cells of a soup, from (x, y) rightwards. Only those in the mask may live.
func soupWord(alive, red noise.Layer, x, y int64, mask uint64) (planes [automaton.MostPlanes]uint64) {
	planes[0] = alive.Word(x, y) & mask
	if !red.Empty() {
		planes[1] = planes[0] & red.Word(x, y)
		planes[0] ^= planes[1]
	}
	return planes
}

// withStates gives each of a word's cells its state.
func withStates(soup *noise.Soup, x, y int64, cells uint64) (planes [automaton.MostPlanes]uint64) {
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells)
		for p, state := 0, soup.State(x+int64(i), y); state != 0; p, state = p+1, state>>1 {
			planes[p] |= uint64(state&1) << i
		}
	}
	return planes
}

// colorSoup colours a word's cells, asking for the colour of each square patch once.
func (s *storage) colorSoup(soup noise.Soup, place tile.Place, left, y int32, cells uint64) {
	var rgb uint32
	patchEnd := int64(math.MinInt64)
	for ; cells != 0; cells &= cells - 1 {
		x := left + int32(bits.TrailingZeros64(cells))
		worldX := place.X + int64(x)
		if len(soup.Palette) > 0 {
			rgb = soup.SoftColor(worldX, place.Y+int64(y))
		} else if worldX >= patchEnd {
			rgb = soup.Color(worldX, place.Y+int64(y))
			patchEnd = (worldX>>soup.PatchShift + 1) << soup.PatchShift
		}
		s.colors.Set(x, y, rgb)
	}
}
