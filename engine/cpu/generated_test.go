package cpu_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

// The generators run in a module that holds nothing else, so the checkout is not touched.
func TestGeneratedCodeIsCurrent(t *testing.T) {
	module := t.TempDir()
	folder := filepath.Join(module, "engine", "cpu")
	kit.Must(t, os.CopyFS(filepath.Join(folder, "internal"), os.DirFS("internal")))
	for _, name := range []string{"../../go.mod", "../../go.sum", "vector_generate.go"} {
		kit.Must(t, os.WriteFile(filepath.Join(folder, name), readFile(t, name), 0o600))
	}
	generate := exec.Command("go", "generate", "./engine/cpu")
	generate.Dir = module
	if output, err := generate.CombinedOutput(); err != nil {
		t.Fatalf("go generate: %v\n%s", err, output)
	}
	for _, name := range []string{"vector_amd64.go", "vector_amd64.s", "vector_arm64.go", "vector_arm64.s"} {
		if !bytes.Equal(readFile(t, name), readFile(t, filepath.Join(folder, name))) {
			t.Errorf("%s is not what its generator writes: run go generate ./engine/cpu", name)
		}
	}
}

// readFile undoes the line ends of a Windows checkout.
func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	kit.Must(t, err)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}
