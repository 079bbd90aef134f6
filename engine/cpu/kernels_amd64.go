package cpu

import (
	"golang.org/x/sys/cpu"

	"github.com/lifegl/lifegl/internal/tile"
)

//go:generate go run ./internal/avogen -out vector_amd64.s -stubs vector_amd64.go -pkg cpu

// kernelSets lists what this processor can run, fastest first.
func kernelSets() []*kernelSet {
	var sets []*kernelSet
	if cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2 {
		sets = append(sets, &kernelSet{name: "AVX-512", generation: generationAVX512, draw: drawAVX2})
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, &kernelSet{name: "AVX2", generation: generationAVX2, draw: drawAVX2})
	}
	return append(sets, portable)
}

func generationAVX2(w *worker, terms *ruleTerms, stride, from, to int) {
	if terms == nil {
		lifeAVX2(&w.cells[0], &w.ones[0], &w.twos[0], stride, from, to)
	} else {
		anyRuleAVX2(&w.cells[0], &w.ones[0], &w.twos[0], stride, from, to, &terms[0][0])
	}
}

func generationAVX512(w *worker, terms *ruleTerms, stride, from, to int) {
	if terms == nil {
		lifeAVX512(&w.cells[0], &w.ones[0], &w.twos[0], stride, from, to)
	} else {
		anyRuleAVX512(&w.cells[0], &w.ones[0], &w.twos[0], stride, from, to, &terms[0][0])
	}
}

func drawAVX2(blue, red []byte, rows *threeStateRows, rowKey uint32, thresholds *tile.Thresholds) {
	drawRowAVX2(&blue[0], &red[0], len(blue), &rows.indices[0], &rows.columnKeys[0], rowKey, &thresholds[0][0])
}
