package patterns_test

import (
	"errors"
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
		options := patterns.ReadOptions{MaxMemory: 1 << 18}
		file, err := read(opening+data, options)
		if several, ok := errors.AsType[*patterns.SeveralError](err); ok {
			options.Pick = len(several.Choices)
			file, err = read(opening+data, options)
			if err != nil && strings.HasPrefix(err.Error(), "test: there is no pattern") {
				t.Fatalf("of the choices %q, the last cannot be picked: %v", several.Choices, err)
			}
		}
		if err != nil {
			kit.Refuses(t, err, "test: ")
			return
		}
		options.Trees = true
		if tree, err := read(opening+data, options); err == nil && tree.Tree != nil {
			kit.SameCells(t, tree.Tree.Cells(tree.Tree.Bounds()), file.Cells)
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
func FuzzJPEG(f *testing.F)      { fuzzReader(f, ".jpg", "\xff\xd8\xff") }
func FuzzWebP(f *testing.F)      { fuzzReader(f, ".webp", "RIFF") }
func FuzzBMP(f *testing.F)       { fuzzReader(f, ".bmp", "BM") }
func FuzzGIF(f *testing.F)       { fuzzReader(f, ".gif", "GIF8") }
func FuzzArray(f *testing.F)     { fuzzReader(f, ".npy", "\x93NUMPY") }
func FuzzZIP(f *testing.F) {
	f.Add(archive(f, "a.rle", gliderRLE, "b.txt", "See\n"+blinkerRLE, "c.gz", zipped(f, "3o!"))[2:])
	fuzzReader(f, ".zip", "PK")
}

func FuzzPosted(f *testing.F) {
	for _, post := range postings {
		f.Add(post(gliderRLE + blinkerRLE))
		f.Add(post("#..\n.##\n\n0 1 0\n1 1 0\n0 0 1\nxq4_153\n"))
	}
	fuzzReader(f, ".txt", "")
}

func FuzzGenerations(f *testing.F) {
	f.Add("256\n.A2pB$yO!")
	fuzzReader(f, "generations", "x = 0, y = 0, rule = 23/3/")
}

func FuzzTableAfterRLE(f *testing.F) {
	f.Add("Odd\nAB!\n" + tableOf("Odd", 3))
	fuzzReader(f, ".rule", "x = 0, y = 0, rule = ")
}

func FuzzGzip(f *testing.F) { fuzzReader(f, "gzip", "\x1f\x8b") }
