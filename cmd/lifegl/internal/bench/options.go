// Package bench times the engines beside their peers, and checks every result.
package bench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
)

// The peers are the other programs that lifegl's engines are compared with.
const (
	Textbook = "textbook"
	Bgolly   = "bgolly"
)

// EngineNames is everything that can be timed.
var EngineNames = []string{sim.GPU, sim.CPU, sim.Hash, Textbook, sim.Ref, Bgolly}

// The yardstick is the work that most speed targets refer to: a 50% soup of Life on the plane.
const (
	YardstickSide        = 4096
	YardstickGenerations = 1024
)

// Options choose what to time. Empty fields take their defaults.
type Options struct {
	Engines     []string
	Rules       []string
	Sides       []int64
	World       string
	Patterns    []string // instead of soups
	Generations int64
	Repeats     int
	Sweep       bool
	Kernel      gpu.Options
	MaxMemory   int64
}

// Validate reports options that make no sense.
func (o Options) Validate() error {
	for _, name := range o.Engines {
		if !slices.Contains(EngineNames, name) {
			return fmt.Errorf("unknown engine %q: use %s", name, strings.Join(EngineNames, ", "))
		}
	}
	for _, name := range o.Rules {
		if _, err := emptyPattern(name); err != nil {
			return err
		}
	}
	switch {
	case o.World != "" && !slices.Contains(WorldNames, o.World):
		return fmt.Errorf("unknown world %q: use %s", o.World, strings.Join(WorldNames, ", "))
	case o.Repeats < 1 || o.Generations < 0:
		return errors.New("--repeat and --generations must be at least 1")
	case len(o.Patterns) > 0 && (len(o.Rules)+len(o.Sides) > 0 || o.World != ""):
		return errors.New("--rule, --size and --world are for soups, and not for a PATTERN")
	}
	return o.Kernel.Validate()
}
