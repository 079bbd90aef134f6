package sweep

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/shard"
	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
)

// A kill may come at any moment.
func TestTheFileNeverLacksARowThatItHad(t *testing.T) {
	load := func(string, uint64) (Start, error) { return Start{Pattern: kit.Load(t, "glider")}, nil }
	plan, err := NewPlan(Settings{Seeds: Seeds{1, 20}, Generations: 1, Load: load})
	kit.Must(t, err)
	e, err := sim.Open(sim.CPU, gpu.Options{})
	kit.Must(t, err)
	defer e.Close()
	path := filepath.Join(t.TempDir(), "rows.csv")
	lastRow := "20,1,5,,20," + plan.Search.String() + "\n"
	kit.Must(t, os.WriteFile(path, []byte(strings.Join(plan.Columns, ",")+"\n"+lastRow), 0o600))

	out, err := ToFile(path)
	kit.Must(t, err)
	defer out.Discard()
	job, looks := NewJob(plan, shard.Part{}, out, nil), 0
	job.Progress = func(int64) {
		looks++
		text, err := os.ReadFile(path)
		kit.Must(t, err)
		kit.Equal(t, "it has the row", strings.HasSuffix(string(text), lastRow), true)
	}
	kit.Must(t, job.Resume(t.Context(), e, shard.OnDisk(path), func(_, _ string) {}))
	kit.Must(t, job.Run(t.Context(), e))
	kit.Equal(t, "it was looked at after each run", looks >= 19, true)
}
