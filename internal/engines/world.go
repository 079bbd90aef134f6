package engines

import (
	"cmp"
	"context"
	"time"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/patterns"
)

// World is an engine.World, except that under the reference engine cpuref does
// the stepping and the filling, and the world only holds the result.
type World struct {
	*engine.World
	engine  *Engine
	options engine.Options
}

func (w *World) reference() bool { return w.engine.Name == Ref }

// NewWorld starts a world from a pattern and, unless it is nil, a soup over it.
func (e *Engine) NewWorld(p *patterns.Pattern, soup *patterns.Soup, options engine.Options) (*World, error) {
	held, err := engine.New(e.device, p, options)
	if err != nil {
		return nil, err
	}
	w := &World{World: held, engine: e, options: options}
	if soup != nil {
		if err := w.Fill(*soup); err != nil {
			w.Close()
			return nil, err
		}
	}
	return w, nil
}

// Restart is Load with a soup. If it fails, the world stays as it was.
func (w *World) Restart(p *patterns.Pattern, soup *patterns.Soup) error {
	fresh, err := w.engine.NewWorld(p, soup, w.options)
	if err == nil {
		w.Close()
		*w = *fresh
	}
	return err
}

// Fill replaces the cells of the soup's area with the soup.
func (w *World) Fill(soup patterns.Soup) error {
	// Even for the reference, this is what refuses a soup beyond the budget.
	if err := w.World.Fill(soup); err != nil || !w.reference() {
		return err
	}
	p, err := w.Pattern()
	if err = cmp.Or(err, cpuref.Fill(p, soup)); err != nil {
		return err
	}
	return w.Load(p)
}

// Step advances by n generations, or as many as the context and the budget allow.
func (w *World) Step(ctx context.Context, n int64) (err error) {
	if !w.reference() || n < 0 || w.Generation()+n < 0 {
		return w.World.Step(ctx, n)
	}
	for goal := w.Generation() + n; w.Generation() < goal && err == nil; {
		if err = ctx.Err(); err == nil {
			_, err = w.StepFor(goal-w.Generation(), 200*time.Millisecond)
		}
	}
	return err
}

// StepFor advances by up to n generations, for about as long as given.
func (w *World) StepFor(n int64, d time.Duration) (int64, error) {
	if !w.reference() || n <= 0 || w.Generation()+n < 0 {
		return w.World.StepFor(n, d)
	}
	from, deadline := w.Generation(), time.Now().Add(d)
	p, err := w.Pattern()
	for more := true; more && err == nil; more = err == nil && p.Generation < from+n && time.Now().Before(deadline) {
		p, err = cpuref.Step(p, 1)
	}
	if err == nil {
		err = w.Load(p)
	}
	return w.Generation() - from, err
}
