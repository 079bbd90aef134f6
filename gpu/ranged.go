//go:build cgo

package gpu

import (
	"slices"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// rangedMethod runs Larger than Life in four shaders. They copy the live cells around each job into a sheet, add
// them up along its rows, count each cell's neighbourhood, and age the cells. ranged.glsl has the sheets' layout.
type rangedMethod struct {
	b      *backend
	ranged *automaton.Ranged
	// defines are for all four, and countDefines for the third.
	defines, countDefines string
	terms                 [][4]int32
	margin, sheetWords    int
}

type sumBuffers struct {
	sheets imageBuffer[[2]uint32]
	lives  imageBuffer[tile.Bits]
	terms  imageBuffer[[4]int32]
}

func (s *sumBuffers) release() { releaseAll(&s.sheets, &s.lives, &s.terms) }

// These match the shaders.
const (
	sheetsBinding, livesBinding, termsBinding = 4, 5, 6
	gatheredRows                              = 32
)

func (b *backend) newRangedMethod(r rule.Rule) rangedMethod {
	ranged := r.Definition().Ranged
	reach, bands, survival := ranged.Range(), ranged.Bands(), ranged.SurvivalWithMiddle()
	m := rangedMethod{b: b, ranged: ranged, defines: define("REACH", reach), margin: (reach + 32) / 32 * 32}
	m.sheetWords = ((tile.Side+2*m.margin)/32 + 1) * (tile.Side + 2*reach + 1)
	m.countDefines = m.defines + define("LANE_BITS", ranged.LaneBits()) + define("BANDS", len(bands)) +
		define("BIRTHS", len(ranged.Birth)) + define("SURVIVALS", len(survival))
	for _, band := range bands {
		m.terms = append(m.terms, [4]int32{int32(band.Top), int32(band.Bottom), int32(band.Reach)})
	}
	for _, span := range slices.Concat(ranged.Birth, survival) {
		m.terms = append(m.terms, [4]int32{int32(span.Least), int32(span.Most)})
	}
	return m
}

func (m rangedMethod) setLimits(_ tuning, l *tile.Limits) {
	l.Depth, l.Batch, l.Tallies = 1, 1, false
	limits := m.b.device.limits
	words := min(limits.storageBytes/m.b.sumBuffers.sheets.bytes(1), int(limits.bufferTexels)) // not part of the budget
	l.Jobs = min(l.Jobs, max(words/m.sheetWords, 1))
}

func (m rangedMethod) shader(t tuning, _ int) kernelShader {
	shader := t.newShader("ranged.comp", singleStrip, m.b.kind, m.b.rule.World)
	shader.defines += m.defines
	return shader
}

func (m rangedMethod) beforePass(p *program, _ int64) {
	m.b.sumBuffers.lives.reserve(livesBinding, 1, forShaders)
	m.b.sumBuffers.lives.bindImage(livesBinding, cellFormat)
	p.setUint("lastState", uint32(m.ranged.States-1))
}

func (m rangedMethod) beforeSection(s section, bank int) {
	b, reach := m.b, m.ranged.Range()
	b.sumBuffers.sheets.reserve(sheetsBinding, s.jobs()*m.sheetWords, forShaders)
	b.sumBuffers.sheets.zero(s.jobs() * m.sheetWords)
	b.sumBuffers.lives.reserve(livesBinding, s.jobs(), forShaders)
	b.sumBuffers.terms.upload(termsBinding, m.terms)
	b.sumBuffers.sheets.bindImage(sheetsBinding, pairFormat)
	b.sumBuffers.lives.bindImage(livesBinding, cellFormat)
	b.sumBuffers.terms.bindImage(termsBinding, cellFormat)
	m.gather(s, bank)
	if b.useOnTiles("ranged_rows.comp", m.defines) == nil {
		return
	}
	b.dispatch(b.workGroups(tile.Side+2*reach+1), s.jobs())
	p := b.useOnTiles("ranged_count.comp", m.countDefines)
	if p == nil {
		return
	}
	b.useOnJobs(p, s, bank)
	const wordsAcross, mostLoops = tile.Side / 32, 16_000 // which llvmpipe's limit on loops allows
	rows := min(b.device.tuning.stripRows(reach, s.jobs()*wordsAcross), max(mostLoops/len(m.terms), 1))
	p.setInt("stripRows", rows)
	b.dispatch(b.workGroups(s.jobs()*wordsAcross), ceilDiv(s.tallestWindow, rows))
}

// gather fills the sheets from whichever arrays hold the cells.
func (m rangedMethod) gather(s section, bank int) {
	b, reach := m.b, int32(m.ranged.Range())
	byArray, wholeWords := map[*textureArray][]tile.Move{}, true
	for sheet, job := range b.jobList.hostJobs[s.first:s.end] {
		left, top := job.X-int64(m.margin), job.Y+int64(job.Window.Y0-reach)
		for _, move := range b.find(left, top, int32(tile.Side+2*m.margin), job.Window.Y1-job.Window.Y0+2*reach) {
			array := b.arrayOf(move.From)
			move.From, move.To = array.local(move.From), tile.Slot(sheet)
			byArray[array] = append(byArray[array], move)
			wholeWords = wholeWords && (move.DX|move.Box.X0|move.Box.X1)%32 == 0
		}
	}
	p := b.useOnTiles("ranged_gather.comp", m.defines+defineFlag("WHOLE_WORDS", wholeWords))
	if p == nil {
		return
	}
	for array, moves := range byArray {
		array.use(p, bank)
		for list := range slices.Chunk(moves, b.mostMoves()) {
			b.moves.upload(listBinding, list)
			b.dispatchList(p, len(list), listLayout{across: rowTexels, down: tile.Side / gatheredRows})
		}
	}
}
