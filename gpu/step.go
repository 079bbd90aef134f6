//go:build cgo

package gpu

// This file steps a world, in the three calls of tile.Backend:
//
//   - Plan (jobs.go) uploads the job list, which has a job for each tile to compute.
//   - Submit queues the dispatches of a batch, and returns without waiting. Each pass first copies in
//     the halos that the kernel could not reach, and then runs the kernel over the jobs. After the
//     last pass, report.comp lists the jobs whose changes the host does not know yet.
//   - Collect waits for the oldest batch, and reads its results (results.go).
//
// The kernel is the shader that computes generations. method.go chooses it.

import (
	"iter"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

// batchPrograms is the shaders of a batch. Those that it does not need are nil.
type batchPrograms struct {
	shader kernelShader // the kernel's source, and how to dispatch it

	patches *program // fills the ghost tiles, from across the seams
	halos   *program // copies halos from one texture array to another
	kernel  *program
	tally   *program // counts the cells between passes
	report  *program
}

// programsFor compiles what is not yet in the cache. If it cannot, the backend has failed.
func (b *backend) programsFor(depth int, withTally bool) batchPrograms {
	programs := batchPrograms{shader: b.method.shader(b.device.tuning, depth)}
	programs.kernel = b.use(programs.shader.file, programs.shader.defines)
	programs.report = b.useOnTiles("report.comp", "")
	if tile.HasSeams(b.rule.World) {
		programs.patches = b.useOnTiles("patch.comp", "")
	}
	if len(b.arrays) > 1 {
		programs.halos = b.useCopy(false)
	}
	if withTally {
		programs.tally = b.useOnGroups("tally.comp", "")
	}
	return programs
}

// Prepare dispatches each shader on no jobs, because drivers finish compiling at the first dispatch.
func (b *backend) Prepare(depth int) {
	if len(b.arrays) == 0 || !b.ready() {
		return
	}
	var blank buffer[job]
	defer blank.release()
	blank.upload(listBinding, make([]job, 1))
	b.results.bindBlank()
	programs := b.programsFor(depth, false)
	for _, p := range []*program{programs.kernel, programs.patches, programs.report, programs.halos} {
		if p == nil {
			continue
		}
		transfer{from: b.arrays[0], to: b.arrays[0]}.use(p, 0)
		if p == programs.kernel {
			b.method.beforePass(p, 0)
		}
		p.setInt("first", 0)
		p.setInt("count", 0)
		b.dispatch(1, 1)
	}
	b.finish()
}

func (b *backend) Submit(batch tile.Batch) {
	programs := b.programsFor(b.jobList.depth, batch.Tally)
	if b.failure != nil {
		return
	}
	b.results.begin(batch, b.groups.Len+1, b.software)
	b.tally(programs.tally, batch, 0)
	for pass := range batch.Passes {
		b.runPass(&programs, batch, pass)
		b.tally(programs.tally, batch, pass+1)
	}
	b.reportChanges(programs.report, batch)
	b.results.end(b.loss)
	gl.Flush()
}

func (b *backend) Collect() tile.Outcome {
	if !b.ready() {
		return tile.Outcome{}
	}
	return b.results.take(&b.context)
}

// bankAfter returns the bank that holds the cells after that many passes. Each pass writes the other bank.
func bankAfter(batch tile.Batch, passes int) int { return (batch.Front + passes) % 2 }

// runPass advances the batch's jobs by the depth of the job list. One pass over many jobs may be spread
// over several batches. Patches and halos are then copied by the first batch that needs them.
func (b *backend) runPass(programs *batchPrograms, batch tile.Batch, pass int) {
	bank := bankAfter(batch, pass)
	if batch.First == 0 {
		b.copyPatches(programs.patches, bank)
	}
	for s := range b.jobList.sectionsOf(batch) {
		if !s.resumed {
			b.copyHalos(programs.halos, s, bank)
		}
		b.method.beforeSection(s, bank)
		b.useOnJobs(programs.kernel, s, bank)
		programs.kernel.setBool("lastPass", pass == batch.Passes-1)
		b.method.beforePass(programs.kernel, batch.Generation+int64(pass*b.jobList.depth))
		b.dispatchKernel(programs.kernel, programs.shader, s)
	}
}

// sectionsOf yields the sections that a batch touches, cut down to its jobs.
func (l *jobList) sectionsOf(batch tile.Batch) iter.Seq[section] {
	return func(yield func(section) bool) {
		for _, s := range l.sections {
			s.resumed = s.first < batch.First
			s.first, s.end = max(s.first, batch.First), min(s.end, batch.End)
			if s.first < s.end && !yield(s) {
				return
			}
		}
	}
}

// useOnJobs gives a section's jobs to a program that includes job.glsl.
func (b *backend) useOnJobs(p *program, s section, bank int) {
	s.array.use(p, bank)
	p.setInt("first", b.jobs.bindRange(listBinding, s.first, s.end))
	p.setInt("count", s.jobs())
}

// copyHalos fills the halo slots of a section's array from the other arrays.
func (b *backend) copyHalos(p *program, s section, bank int) {
	for _, t := range s.haloCopies {
		t.use(p, bank)
		p.setInt("first", b.haloMoves.bindRange(listBinding, t.first, t.end))
		b.dispatchList(p, t.end-t.first, copyLayout)
	}
}

// dispatchKernel runs the stepping program, which is in use, over a section. There are three ways to
// share out the work. strip.glsl has the shaders' side of each.
func (b *backend) dispatchKernel(p *program, shader kernelShader, s section) {
	if shader.wholeTiles {
		// A work group takes a job, and loops over the generations.
		p.setInt("depth", b.jobList.depth)
		b.dispatch(s.jobs(), 1)
		return
	}
	stripsAcross := tile.Side / shader.Width // in one tile
	rows := min(b.device.tuning.stripRows(b.jobList.halo, s.jobs()*stripsAcross), shader.mostStripRows)
	p.setInt("stripRows", rows)
	stripsDown := ceilDiv(s.tallestWindow, rows)
	if shader.Group {
		// A work group takes strips of one job.
		b.dispatch(s.jobs(), ceilDiv(stripsDown*stripsAcross, shader.Lanes))
	} else {
		// A work group takes one strip from each of several jobs.
		b.dispatch(ceilDiv(s.jobs()*stripsAcross, shader.Lanes), stripsDown)
	}
}

// tallyRows is how many rows an invocation of tally.comp counts.
const tallyRows = 32

// tally counts the cells after that many passes, if the batch asks for it. It takes only the rows that the jobs'
// windows touch, since no others can change.
func (b *backend) tally(p *program, batch tile.Batch, passes int) {
	if !batch.Tally {
		return
	}
	extent := patterns.Extent(b.rule.World)
	end := extent.X + extent.Width
	for s := range b.jobList.sectionsOf(batch) {
		b.useOnJobs(p, s, bankAfter(batch, passes))
		p.setInt("passes", passes)
		p.setUint("endLow", uint32(end))
		p.setUint("endHigh", uint32(end>>32))
		p.setInt("firstInList", s.first)
		b.dispatch(b.workGroups(s.jobs()), ceilDiv(s.tallestWindow, tallyRows))
	}
}

// reportChanges has the device list the jobs whose box of changes differs from the one that the host has.
func (b *backend) reportChanges(p *program, batch tile.Batch) {
	for s := range b.jobList.sectionsOf(batch) {
		b.useOnJobs(p, s, 0) // it reads no cells, so either bank will do
		p.setInt("firstInList", s.first)
		p.setInt("grain", int(batch.Grain))
		b.dispatch(b.workGroups(s.jobs()), 1)
	}
}
