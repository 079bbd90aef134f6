//go:build cgo

package gpu

import (
	"cmp"
	"unsafe"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/rule"
)

// backend is one world's tile.Backend. Its methods are spread over the files by topic: storage.go,
// step.go, cells.go and reduce.go.
type backend struct {
	context
	device *Device
	kind   tile.Kind
	storage

	rule       rule.Rule
	groups     automaton.Groups // of states, for counting
	method     method
	thresholds buffer[[4]uint32] // of a random rule
	wind       texture2D         // its thresholds, if it has wind
	table      texture2D         // a rule table's decision tree
	sumBuffers sumBuffers        // for Larger than Life
	find       tile.Finder

	// These serve stepping, and keep their content from one Plan to the next.
	jobList   jobList
	jobs      buffer[job]
	haloMoves buffer[tile.Move]
	patches   buffer[tile.Patch]
	results   resultQueue

	// These are kept only to be reused.
	staged      []job
	places      buffer[tile.Place]
	moves       buffer[tile.Move]
	entries     buffer[entry]
	summaries   buffer[uint32]
	palette     buffer[uint32]
	sums        buffer[uint64]
	planes      buffer[tile.Bits]
	colors      buffer[tile.Colors]
	pages       buffer[tile.Page]
	inks        texture2D
	framebuffer framebuffer
}

// NewBackend is the engine's way in, and not for other callers.
func (d *Device) NewBackend(kind tile.Kind, slots int) (tile.Backend, error) {
	if err := d.enter(); err != nil {
		return nil, err
	}
	if err := cmp.Or(d.loss.err, d.failure); err != nil {
		return nil, err
	}
	empty := storage{
		mostTiles:      slots - 1,
		mostArraySlots: max(int(d.limits.textureBytes/textureBytes(kind)), leastArraySlots),
	}
	return &backend{context: *d.context, device: d, kind: kind, storage: empty}, nil
}

func (b *backend) Limits() tile.Limits {
	l := b.device.tuning.limits
	l.Tallies = !b.groups.AreMany()
	l.Tiles = min(l.Tiles, b.device.limits.storageBytes/b.summaries.bytes(b.summaryWords()))
	l.Jobs = min(b.device.limits.storageBytes/int(unsafe.Sizeof(change{})), mostTalliedJobs)
	b.method.setLimits(b.device.tuning, &l)
	return l
}

func (b *backend) Configure(r rule.Rule, seed uint64) {
	b.rule = r
	b.groups = view.GroupsOf(r)
	b.method = b.methodOf(r, seed)
}

func (b *backend) SetFinder(find tile.Finder) { b.find = find }

func (b *backend) Err() error { return cmp.Or(b.failure, b.loss.err) }

func (b *backend) Release() {
	if b.enter() != nil {
		return // OpenGL would take the ids for another context's
	}
	for _, a := range b.arrays {
		a.release()
	}
	b.storage = storage{}
	releaseAll(&b.thresholds, &b.wind, &b.table, &b.sumBuffers)
	releaseAll(&b.jobs, &b.haloMoves, &b.patches, &b.results, &b.places, &b.moves, &b.entries,
		&b.summaries, &b.palette, &b.sums, &b.planes, &b.colors, &b.pages, &b.inks, &b.framebuffer)
}

// useOnTiles puts in use a shader that includes tiles.glsl.
func (b *backend) useOnTiles(file, defines string) *program {
	return b.use(file, tileDefines(b.kind, b.device.tuning.lanes)+defines)
}

// useOnGroups puts in use a shader that also includes groups.glsl.
func (b *backend) useOnGroups(file, defines string) *program {
	const mostTalliedInFewRegisters = 3
	wouldSpill := file == "sample.comp" && b.device.tuning.fewRegisters && b.groups.Len > mostTalliedInFewRegisters
	defines += defineFlag("MANY_GROUPS", b.groups.AreMany() || wouldSpill)
	return b.useOnTiles(file, defines+define("GROUPS", b.groups.Len)+defineFlag("EXTRA_STATES", b.groups.Extra > 0))
}

func tileDefines(kind tile.Kind, lanes int) string {
	return define("LANES", lanes) + define("PLANES", kind.Planes) + defineFlag("COLORED", kind.Colored)
}
