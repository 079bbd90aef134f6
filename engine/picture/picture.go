// Package picture draws worlds and patterns as images, as lifegl render does.
package picture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/internal/device/hashlife"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Options adjust a picture. The zero value shows all of a finite world, or else all the cells, with a pixel for each.
type Options struct {
	// Area, unless it is empty, is the cells in the middle of the picture.
	Area patterns.Rect
	// Zoom is the pixels across a cell, up to 128. With 0 the area just fits the Size. Without a Size either it is 1,
	// or less if a side would be longer than 4096 pixels.
	Zoom float64
	// Size is in pixels. If it is zero, the picture just holds the area.
	Size image.Point
	// Palette has a colour for each state from 0, which is the background. States beyond it keep their usual colours.
	Palette []patterns.Color
	// Grid draws lines between cells that are at least 8 pixels across.
	Grid bool
	// Icons draws a rule table's icons, if it has any, in cells that are at least 8 pixels across.
	Icons bool
}

// World draws a running world. Its cells are reduced to pixels on its own device, so it may be of any size.
func World(w *engine.World, options Options) (image.Image, error) {
	shot, err := options.take(w.Rule(), w.Bounds(), w.Sample)
	if err = cmp.Or(w.Err(), err); err != nil {
		return nil, err
	}
	return shot.Paint(nil), nil
}

// Pattern draws a pattern, whether it has Cells or a Tree. For a world of package hash, draw its Pattern.
func Pattern(p *patterns.Pattern, options Options) (image.Image, error) {
	if p.Tree == nil {
		w, err := engine.New(cpu.New(), p, engine.Options{})
		if err != nil {
			return nil, err
		}
		defer w.Close()
		return World(w, options)
	}
	tree, err := hashlife.New(p.Stream(), 0)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	shot, err := options.take(p.Rule, tree.Bounds(), tree.Sample)
	if err != nil {
		return nil, err
	}
	return shot.Paint(nil), nil
}

func (o *Options) take(r rule.Rule, bounds patterns.Rect, sample func(view.Lattice, *view.Blocks)) (*view.Shot, error) {
	area := o.Area
	switch {
	case !area.Empty():
	case r.World.Finite():
		area = patterns.Extent(r.World)
	default:
		area = cmp.Or(bounds, patterns.Centered(1, 1))
	}
	camera, err := o.camera(area, view.Hexagonal(r))
	if err != nil {
		return nil, err
	}
	style := view.StyleOf(r)
	if !o.Icons {
		style.Icons = nil
	}
	style.Grid = o.Grid
	style.UsePalette(o.Palette)
	series := view.Series{World: r.World, Style: style, Smooth: camera.Zoom != math.Floor(camera.Zoom), Sample: sample}
	return series.Take(camera), nil
}

const longestUsualSide = 4096

func (o *Options) camera(area patterns.Rect, hexagonal bool) (view.Camera, error) {
	camera := view.Camera{Size: o.Size, Hexagonal: hexagonal}
	if o.Zoom != 0 && !(o.Zoom >= view.MinZoom && o.Zoom <= view.MaxZoom) {
		return camera, fmt.Errorf("%v is not a zoom above 0 and up to %d", o.Zoom, view.MaxZoom)
	}
	if err := area.CheckFit(rule.World{}); err != nil {
		return camera, err
	}
	zoom := o.Zoom
	if o.Size == (image.Point{}) {
		width, height := camera.Extent(area)
		zoom = cmp.Or(zoom, min(longestUsualSide/max(width, height), 1))
		side := func(cells float64) int { return int(min(math.Ceil(cells*zoom-1e-6), math.MaxInt32)) }
		camera.Size = image.Pt(max(side(width), 1), max(side(height), 1))
	}
	if min(camera.Size.X, camera.Size.Y) < 1 {
		return camera, errors.New("a picture is at least 1 pixel wide and high")
	}
	camera.Fit(area, 1, view.MaxZoom)
	camera.Zoom = cmp.Or(zoom, camera.Zoom)
	return camera, view.CheckSize(int64(camera.Size.X), int64(camera.Size.Y))
}
