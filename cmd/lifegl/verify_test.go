package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/glsl"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/internal/verify"
	"github.com/lifegl/lifegl/shaders"
)

func needGPU(t *testing.T) {
	device, err := gpu.Open(gpu.Options{})
	kit.Need(t, "an OpenGL 4.3 context", err)
	device.Close()
}

// lifegl runs a command line in this process, and returns all that it printed.
func lifegl(t *testing.T, wantStatus int, line string) string {
	t.Helper()
	var output bytes.Buffer
	if status := execute(strings.Fields(line), &output, &output); status != wantStatus {
		t.Fatalf("lifegl %s: got the exit status %d, want %d\n%s", line, status, wantStatus, &output)
	}
	return output.String()
}

// breakShader replaces a piece of a shader until the test ends.
func breakShader(t *testing.T, file, right, wrong string) {
	names, err := fs.Glob(shaders.Files, "*")
	kit.Must(t, err)
	broken := fstest.MapFS{}
	for _, name := range names {
		source, err := shaders.Files.ReadFile(name)
		kit.Must(t, err)
		if name == file {
			kit.Equal(t, "places to break", bytes.Count(source, []byte(right)), 1)
			source = bytes.Replace(source, []byte(right), []byte(wrong), 1)
		}
		broken[name] = &fstest.MapFile{Data: source}
	}
	glsl.Files = broken
	t.Cleanup(func() { glsl.Files = shaders.Files })
}

func TestVerifyPasses(t *testing.T) {
	needGPU(t)
	var report verify.Report
	kit.Must(t, json.Unmarshal([]byte(lifegl(t, 0, "verify --json")), &report))
	if !report.OK || report.Skipped != "" || report.Checks < 90 {
		t.Fatalf("got %+v, want at least 90 checks passed, on both engines", report)
	}
}

func TestVerifyCatchesAWrongShader(t *testing.T) {
	for name, fault := range map[string]struct{ file, right, wrong string }{
		"life-box-127":    {"life.comp", "row.cells[t] &= allowed.cells[t] & rowInside;", ""},
		"color-plane":     {"color.comp", "sum + count / 2u", "sum"},
		"three-torus-257": {"noise.glsl", "return scramble(scramble(h + v.y) + v.x);", "return scramble(scramble(h) + v.x);"},
	} {
		t.Run(name, func(t *testing.T) {
			needGPU(t)
			breakShader(t, fault.file, fault.right, fault.wrong)
			output := lifegl(t, 1, "verify --case "+name)
			found := regexp.MustCompile(`MISMATCH in .* on gpu: at generation \d+, cell -?\d+,-?\d+ .*\n +reproduce: lifegl (.*)`).FindStringSubmatch(output)
			if found == nil {
				t.Fatalf("got no cell and no command in:\n%s", output)
			}
			if again := lifegl(t, 1, found[1]); !strings.Contains(again, found[0]) {
				t.Fatalf("the command gives another result:\n%s", again)
			}
		})
	}
}

func TestBenchCatchesAWrongShader(t *testing.T) {
	needGPU(t)
	breakShader(t, "color.comp", "sum + count / 2u", "sum")
	if output := lifegl(t, 1, "bench --rule color --size 256 -g 8 --engine gpu"); !strings.Contains(output, "the checksum is") {
		t.Fatalf("got no word of the checksum in:\n%s", output)
	}
}
