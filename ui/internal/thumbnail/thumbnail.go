// Package thumbnail draws small pictures of patterns, for lists.
package thumbnail

import (
	"context"
	"image"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
)

// Draw shows all of a pattern in a square, so many generations on. A maxMemory of 0 is the usual budget.
func Draw(p *patterns.Pattern, age int64, side int, ground patterns.Color, maxMemory int64) (*image.RGBA, error) {
	e := sim.CPUVariants()[0]
	if p.Tree != nil {
		var err error
		e, err = sim.Open(sim.Hash, gpu.Options{})
		if err != nil {
			return nil, err
		}
		defer e.Close()
	}
	w, err := e.NewWorld(p, nil, engine.Options{MaxMemory: maxMemory})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if err := w.Step(context.Background(), age); err != nil {
		return nil, err
	}
	framed := view.Camera{Size: image.Pt(side, side), Hexagonal: view.Hexagonal(p.Rule)}
	framed.Frame(w.Bounds(), p.Rule.World, float64(side/7))
	ground = view.BackgroundOf(p.Rule, ground)
	colors := view.Colors{Cell: view.CellColorOn(ground)}
	return w.Picture(framed, view.Style{Colors: colors, Background: ground, Grid: true})
}
