package identify

import (
	"context"

	"github.com/lifegl/lifegl/internal/app/object"
	"github.com/lifegl/lifegl/patterns"
)

// walker steps a pattern one generation at a time.
type walker interface {
	step() error
	generation() int64
	// measure counts no walls, but its bounds hold them.
	measure() (population int64, bounds patterns.Rect)
	cells() object.Cells
}

// engineWalker steps the search's own world.
type engineWalker struct{ *search }

func (e engineWalker) step() error       { return e.world.Step(e.ctx, 1) }
func (e engineWalker) generation() int64 { return e.world.Generation() }

func (e engineWalker) measure() (int64, patterns.Rect) {
	return e.world.Population(), e.world.Acting().Bounds()
}

// listWalker steps a list of cells. It finishes a small pattern sooner than an engine could compile the rule.
type listWalker struct {
	ctx   context.Context
	space *object.Space
	now   object.Cells
	at    int64 // the generation
}

func (l *listWalker) step() error {
	l.now = l.space.Step(make(object.Cells, 0, len(l.now)), l.now, l.at)
	l.at++
	return l.ctx.Err()
}

func (l *listWalker) generation() int64   { return l.at }
func (l *listWalker) cells() object.Cells { return l.now }

func (l *listWalker) measure() (int64, patterns.Rect) {
	return int64(len(l.space.Live(l.now))), l.now.Bounds()
}
