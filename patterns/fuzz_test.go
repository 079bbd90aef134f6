package patterns_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// fuzzReader starts from the samples whose names hold a word. The opening keeps
// the inputs in one parser. Whatever is accepted must survive saving.
func fuzzReader(f *testing.F, word, opening string) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*", "*"+word+"*"))
	kit.Must(f, err)
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil {
			f.Add(strings.TrimPrefix(string(data), opening))
		}
	}
	f.Fuzz(func(t *testing.T, data string) {
		file, err := read(opening+data, patterns.ReadOptions{MaxMemory: 1 << 18})
		if err != nil {
			kit.Refuses(t, err, "test: ")
			return
		}
		for _, name := range []string{"x.rle", "x.mc"} {
			back := kit.Parse(t, written(t, name, file.Pattern))
			kit.SameCells(t, back.Cells, file.Cells)
			kit.Equal(t, "rule", back.Rule, file.Rule)
			kit.Equal(t, "generation", back.Generation, file.Generation)
		}
	})
}

func FuzzRLE(f *testing.F)       { fuzzReader(f, "rle", "") }
func FuzzPlaintext(f *testing.F) { fuzzReader(f, "cells", "!") }
func FuzzLife105(f *testing.F)   { fuzzReader(f, "life105", "#Life 1.05\n") }
func FuzzLife106(f *testing.F)   { fuzzReader(f, "life106", "#Life 1.06\n") }
func FuzzMacrocell(f *testing.F) { fuzzReader(f, ".mc", "[M2]") }
func FuzzMCell(f *testing.F)     { fuzzReader(f, "mcell", "#MCell") }
func FuzzApgcode(f *testing.F)   { fuzzReader(f, "apgcode", "xp") }
func FuzzPNG(f *testing.F)       { fuzzReader(f, ".png", "\x89PNG\r\n\x1a\n") }
func FuzzGzip(f *testing.F)      { fuzzReader(f, "gzip", "\x1f\x8b") }
