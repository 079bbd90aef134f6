package bench

import (
	"cmp"
	"slices"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/rule"
)

// row is one engine on one workload.
type row struct {
	*workload
	engine      string
	kernel      gpu.Options
	generations int64
}

// mostUpdates shortens the soups of the slowest engines.
var mostUpdates = map[string]float64{Textbook: 1 << 26, sim.Ref: 1 << 22}

// rows returns those of one workload.
func (o Options) rows(work *workload, engines []string) (rows []row) {
	for _, engine := range engines {
		generations := work.generations
		if most, isSlow := mostUpdates[engine]; isSlow && work.soup != nil {
			generations = min(generations, max(int64(most/work.cells), 1))
		}
		for _, kernel := range o.variants(engine, work) {
			rows = append(rows, row{workload: work, engine: engine, kernel: kernel, generations: generations})
		}
	}
	return rows
}

// variants has the kernel of each row that an engine gets. Only the GPU can get more than one.
func (o Options) variants(engine string, work *workload) []gpu.Options {
	asked := len(o.Engines) > 0
	switch {
	case work.onTree != (engine == sim.Hash) && engine != Bgolly:
		return nil
	case engine == sim.GPU && o.Sweep:
		return sweep(o.Kernel, work.method())
	case engine == sim.GPU:
		return []gpu.Options{o.Kernel}
	case canRun(engine, work) && (asked || (!o.Sweep && isQuick(engine, work))):
		return []gpu.Options{{}}
	}
	return nil
}

func canRun(engine string, work *workload) bool {
	r := work.pattern.Rule
	switch engine {
	case Textbook:
		onTorus := r.World == squareWorld("torus", r.World.Width) && r.World.Width <= 16384
		return work.soup != nil && byCircuit(work.pattern) && r.Body() == rule.Life().Body() && onTorus
	case Bgolly:
		// bgolly is many times slower in a bounded world, which would flatter lifegl.
		isPlain := r.Family() == rule.LifeLike || r.Family() == rule.Generations
		return isPlain && byCircuit(work.pattern) && r.World.Shape == rule.Plane
	}
	return true
}

// isQuick reports whether a row is worth its time though nobody asked for its engine.
func isQuick(engine string, work *workload) bool {
	if engine == sim.Ref {
		return work.soup != nil && work.cells <= 1<<22
	}
	return engine == sim.CPU || work.soup == nil || work.cells <= 1<<24
}

// sweep varies what the flags leave open: first the kernels for cards, and then the shapes of strips.
func sweep(forced gpu.Options, method tile.Method) (shapes []gpu.Options) {
	add := func(shape gpu.Options) {
		if shape.Validate() == nil && !slices.Contains(shapes, shape) {
			shapes = append(shapes, shape)
		}
	}
	if method >= tile.Methods {
		return []gpu.Options{{}} // it has only one kernel
	}
	for _, k := range kernels.Candidates[method] {
		if method != tile.Logical {
			add(gpu.Options{Kernel: cmp.Or(forced.Kernel, k.Name), Rows: forced.Rows})
		} else if forced.Width == 0 && forced.Rows == 0 {
			add(gpu.Options{Kernel: cmp.Or(forced.Kernel, k.Name), Depth: forced.Depth})
		}
	}
	if method != tile.Logical {
		return shapes
	}
	for _, width := range []int{128, 256} {
		for _, depth := range []int{1, 2, 4, 8, 16} {
			for _, rows := range []int{32, 256} {
				add(gpu.Options{
					Kernel: forced.Kernel,
					Depth:  cmp.Or(forced.Depth, depth),
					Width:  cmp.Or(forced.Width, width),
					Rows:   cmp.Or(forced.Rows, rows),
				})
			}
		}
	}
	return shapes
}
