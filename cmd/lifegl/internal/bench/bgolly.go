package bench

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// timeBgolly times Golly on the workload's RLE, less the time to load it.
func (r *runner) timeBgolly(ctx context.Context, row row, start *patterns.Pattern) (measurement, error) {
	folder, err := os.MkdirTemp("", "lifegl-bench")
	if err != nil {
		return measurement{}, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // only a temporary folder is left if it fails
	input, output := filepath.Join(folder, "start.rle"), filepath.Join(folder, "end.rle")
	start.Generation = 0 // bgolly counts to an absolute generation
	if _, err := patterns.Save(input, start); err != nil {
		return measurement{}, err
	}
	n := fmt.Sprint(row.generations)
	algorithm := "QuickLife"
	if start.Rule.Family() == rule.Generations {
		algorithm = "Generations"
	} else if row.onTree {
		algorithm = "HashLife"
	}
	// The warm-up writes the result, which the timed runs should not pay for.
	if _, err := TimeBgolly(ctx, "-a", algorithm, "-m", n, "-i", n, "-o", output, input); err != nil {
		return measurement{}, err
	}
	end, err := patterns.Load(output, patterns.ReadOptions{MaxMemory: r.MaxMemory})
	if err != nil {
		return measurement{}, err
	}
	// bgolly writes no position, so that alone is taken from the CPU engine.
	placed, err := r.outcomeOf(ctx, row.keyOn(sim.CPU))
	if err != nil {
		return measurement{}, err
	}
	box := end.Cells.Bounds()
	result := outcome{checksum: end.Cells.Translated(placed.bounds.X-box.X, placed.bounds.Y-box.Y).Checksum()}
	return r.repeat("Golly's QuickLife, Generations or HashLife, 1 thread", 0, func() (outcome, time.Duration, error) {
		loading, loadErr := TimeBgolly(ctx, "-a", algorithm, "-m", "0", input)
		whole, err := TimeBgolly(ctx, "-a", algorithm, "-m", n, "-i", n, input)
		return result, max(whole-loading, time.Microsecond), cmp.Or(loadErr, err)
	})
}

// TimeBgolly runs bgolly quietly and returns how long it took.
func TimeBgolly(ctx context.Context, args ...string) (time.Duration, error) {
	began := time.Now()
	output, err := exec.CommandContext(ctx, Bgolly, append([]string{"-q", "-q"}, args...)...).CombinedOutput()
	if err != nil {
		return 0, cmp.Or(ctx.Err(), fmt.Errorf("bgolly failed: %w: %s", err, bytes.TrimSpace(output)))
	}
	return time.Since(began), nil
}
