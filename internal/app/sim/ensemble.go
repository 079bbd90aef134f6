package sim

import (
	"errors"
	"math"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/device/small"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
)

// A card steps each small world on one of its many multiprocessors, so it needs this many to
// beat the processor.
const cardfulOfWorlds = 64

// ForEnsemble returns the device on which so many worlds like p should run for Outlook
// generations under so many rules, and the name of its engine. The device is nil if they must run one at a time.
func (e *Engine) ForEnsemble(p *patterns.Pattern, worlds, rules int64) (device engine.Device, name string) {
	shape, fits := small.ShapeOf(p)
	if !fits {
		return nil, ""
	}
	switch e.name {
	case GPU:
		return e.gpu, GPU
	case Auto:
		width, height := shape.Size()
		updates := float64(worlds) * float64(e.Outlook) * float64(width*height)
		seconds, cost := updates*e.speeds[onCPU][tile.FamilyOf(p.Rule, false)].perCell, e.openingCost(math.Inf(1))
		if shape.Random {
			seconds *= 1 + movingACell
		} else {
			cost += float64(rules-1) * compilingARule
		}
		if worlds >= cardfulOfWorlds && seconds > 2*cost && e.openCard(false) {
			return e.gpu, GPU
		}
		return e.cpu, CPU
	case CPU:
		return e.cpu, CPU
	}
	return nil, ""
}

// OnProcessor returns an engine of the same kind that never uses a GPU, and that another
// goroutine may therefore own. It is nil if this engine has a GPU to use.
func (e *Engine) OnProcessor() *Engine {
	if e.gpu != nil {
		return nil
	}
	other := &Engine{Outlook: e.Outlook, name: e.name, cpu: e.cpu, speeds: e.speeds}
	other.passedOver = errBusyCores
	return other
}

var errBusyCores = errors.New("each core has a world of its own")
