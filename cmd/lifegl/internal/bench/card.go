package bench

import (
	"math/bits"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
)

// card is what the plan needs to know of a hardware GPU. The zero card is none.
type card struct{ memory int64 }

// sides adds the soups that a card needs to be full, where they fit its memory.
func (c card) sides(usual []int64, plain bool) []int64 {
	switch {
	case plain && c.memory >= 2<<30:
		return append(usual, 65536)
	case !plain && c.memory >= 1<<30:
		return append(usual, 8192)
	}
	return usual
}

// A run on a card lasts about cardRun. Much longer, and the CPU engine would take minutes to check it.
const cardRun, mostCardGenerations = 200 * time.Millisecond, 1 << 16

// lengthen returns enough generations to keep a card busy, a power of two.
func (r *runner) lengthen(row row) (int64, error) {
	e, err := r.open(sim.GPU, row.kernel, row.workload)
	if err != nil {
		return 0, err
	}
	defer e.Close()
	w, err := e.NewWorld(row.pattern, row.soup, engine.Options{MaxMemory: r.MaxMemory, NoSleep: true})
	if err != nil {
		return 0, err
	}
	defer w.Close()
	// The first of these warms up.
	generations := row.generations
	for i := 0; i < 2 && err == nil; i++ {
		began := time.Now()
		var stepped int64
		stepped, err = w.StepFor(mostCardGenerations, cardRun/2)
		generations = max(generations, int64(float64(stepped)*cardRun.Seconds()/time.Since(began).Seconds()))
	}
	return max(min(int64(1)<<(bits.Len64(uint64(generations))-1), mostCardGenerations), row.generations), err
}

// open starts an engine on the GPU that was asked for, with its fastest kernel for the work.
func (r *runner) open(name string, kernel gpu.Options, work *workload) (*sim.Engine, error) {
	kernel.Device = r.Kernel.Device
	e, err := sim.Open(name, kernel)
	if err != nil {
		return nil, err
	}
	e.Notify = func(message string) { r.Notes = append(r.Notes, message) }
	if err := e.Calibrate(work.family()); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}
