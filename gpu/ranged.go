//go:build cgo

package gpu

import (
	"slices"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// rangedMethod runs Larger than Life in four shaders. They copy the live cells around each tile.Region into a sheet,
// add them up along its rows, count each cell's neighbourhood, and age the cells. ranged.glsl has the sheets' layout.
type rangedMethod struct {
	b      *backend
	ranged *automaton.Ranged
	// defines are for all four, and countDefines for the third.
	defines, countDefines string
	terms                 [][4]int32
	margin, regionSide    int
}

type sumBuffers struct {
	sheets  imageBuffer[[2]uint32]
	lives   imageBuffer[tile.Bits]
	terms   imageBuffer[[4]int32]
	regions imageBuffer[int32]
}

func (s *sumBuffers) release() { releaseAll(&s.sheets, &s.lives, &s.terms, &s.regions) }

// These match the shaders.
const (
	sheetsBinding, livesBinding, termsUnit, regionsUnit = 4, 5, 6, 7
	gatheredRows                                        = 32
)

func (b *backend) newRangedMethod(r rule.Rule) rangedMethod {
	ranged := r.Definition().Ranged
	reach, bands, survival := ranged.Range(), ranged.Bands(), ranged.SurvivalWithMiddle()
	m := rangedMethod{b: b, ranged: ranged, margin: (reach + 32) / 32 * 32, regionSide: tile.RegionSide(reach)}
	for m.regionSide > tile.Side && m.sheetFor(m.regionSide, m.regionSide).size() > m.mostSheetWords() {
		m.regionSide /= 2
	}
	m.defines = define("REACH", reach) + define("REGION_TILES", m.regionSide/tile.Side)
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

// sheet is the size of each in a dispatch.
type sheet struct{ words, rows int }

func (s sheet) size() int { return s.words * s.rows }

func (m rangedMethod) sheetFor(width, height int) sheet {
	return sheet{words: (width+2*m.margin)/32 + 1, rows: height + 2*m.ranged.Range() + 1}
}

// mostSheetWords is for all the sheets of a dispatch, which are not part of the budget.
func (m rangedMethod) mostSheetWords() int {
	limits := m.b.device.limits
	return min(limits.storageBytes/m.b.sumBuffers.sheets.bytes(1), int(limits.bufferTexels))
}

func (m rangedMethod) setLimits(_ tuning, l *tile.Limits) {
	l.Depth, l.Batch, l.Tallies = 1, 1, false
	// Each job's lives take as much room as so many words of a sheet.
	l.Jobs = min(l.Jobs, max(m.mostSheetWords()/(tile.Side*tile.Side/64), 1))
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
	buffers, jobs := &m.b.sumBuffers, m.b.jobList.hostJobs[s.first:s.end]
	buffers.lives.reserve(livesBinding, len(jobs), forShaders)
	buffers.terms.upload(listBinding, m.terms)
	buffers.terms.bindImage(termsUnit, cellFormat)
	// The last shader reads whole texels.
	regions := tile.RegionsOf(jobs, m.regionSide, tile.Side/rowTexels)
	var widest, tallest int
	for _, region := range regions {
		width, height := region.Size()
		widest, tallest = max(widest, width), max(tallest, height)
	}
	size := m.sheetFor(widest, tallest)
	for some := range slices.Chunk(regions, max(m.mostSheetWords()/size.size(), 1)) {
		buffers.sheets.reserve(sheetsBinding, len(some)*size.size(), forShaders)
		buffers.sheets.zero(len(some) * size.size())
		buffers.sheets.bindImage(sheetsBinding, pairFormat)
		buffers.regions.upload(listBinding, m.describe(some, jobs))
		buffers.regions.bindImage(regionsUnit, wordFormat)
		m.gather(some, size, bank)
		if m.useOnSheets("ranged_rows.comp", m.defines, size) != nil {
			m.b.dispatch(m.b.workGroups(size.rows), len(some))
		}
		m.count(len(some), size, widest, tallest)
	}
}

func (m rangedMethod) useOnSheets(file, defines string, size sheet) *program {
	p := m.b.useOnTiles(file, defines)
	if p != nil {
		p.setInt("sheetWords", size.words)
		p.setInt("sheetRows", size.rows)
	}
	return p
}

// describe lists the regions as ranged_count.comp reads them.
func (m rangedMethod) describe(regions []tile.Region, jobs []*tile.Job) (list []int32) {
	across := m.regionSide / tile.Side
	for _, region := range regions {
		width, height := region.Size()
		left, top := int(region.Box.X0&(tile.Side-1)), int(region.Box.Y0&(tile.Side-1))
		jobsByTile := slices.Repeat([]int32{-1}, across*across)
		for _, i := range region.Jobs {
			x, y := region.CornerOf(jobs[i])
			jobsByTile[(top+y)/tile.Side*across+(left+x)/tile.Side] = int32(i)
		}
		list = append(list, int32(left), int32(top), int32(width), int32(height))
		list = append(list, jobsByTile...)
	}
	return list
}

// gather fills the sheets from whichever arrays hold the cells.
func (m rangedMethod) gather(regions []tile.Region, size sheet, bank int) {
	b := m.b
	byArray, wholeWords := map[*textureArray][]tile.Move{}, true
	for number, region := range regions {
		for _, move := range region.Cells(b.find, m.margin, m.ranged.Range()) {
			array := b.arrayOf(move.From)
			move.From, move.To = array.local(move.From), tile.Slot(number)
			byArray[array] = append(byArray[array], move)
			wholeWords = wholeWords && (move.DX|move.Box.X0|move.Box.X1)%32 == 0
		}
	}
	p := m.useOnSheets("ranged_gather.comp", m.defines+defineFlag("WHOLE_WORDS", wholeWords), size)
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

func (m rangedMethod) count(regions int, size sheet, widest, tallest int) {
	p := m.useOnSheets("ranged_count.comp", m.countDefines, size)
	if p == nil {
		return
	}
	// Each strip begins by adding up a whole neighbourhood. So strips are halved only until they fill the device.
	const mostLoops = 16_000 // which llvmpipe's limit on loops allows
	across, rows := regions*widest/32, min(tallest, max(mostLoops/len(m.terms), 1))
	for rows > max(m.ranged.Range()/2, 16) && across*ceilDiv(tallest, rows) < m.b.device.tuning.inFlight {
		rows = ceilDiv(rows, 2)
	}
	p.setInt("count", regions)
	p.setInt("wordsAcross", widest/32)
	p.setInt("stripRows", rows)
	m.b.dispatch(m.b.workGroups(across), ceilDiv(tallest, rows))
}
