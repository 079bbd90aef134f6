package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lifegl/lifegl/internal/app/render"
	"github.com/lifegl/lifegl/internal/app/run"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

const (
	animationGenerations = 100
	animationLimit       = 10_000 // with --until
	// stillLooks is how many times the bounds are taken during a run, to frame a single picture.
	stillLooks = 256
)

type renderCommand struct {
	job
	size     size
	director render.Director
	counter  bool
	icons    bool
	fps      float64
	style    view.Style

	// length is the generations from the first frame to the last, over which the camera moves.
	length int64
}

func newRender() *cobra.Command {
	c := renderCommand{size: size{800, 600}, style: view.DefaultStyle}
	cmd := &cobra.Command{
		Use:   "render [PATTERN] -o FILE",
		Short: "Draw a PNG, a looping GIF, a film or numbered frames, without a window",
		Long: `Draw a PNG, a looping GIF, a film or numbered frames, without a window. MP4 and WebM need ffmpeg.

An animation covers the start through -g generations later, and a single PNG shows the end. The
picture frames the pattern's whole run, unless --center, --zoom, --follow or --fit-end says otherwise.`,
		Example: `  lifegl render gosper-gun -g 120 -o gun.gif
  lifegl render photo.jpg --color --rule Maze -g 300 --zoom 1..8 -o maze.mp4
  lifegl render --soup 2048x2048 --color -g 500 -o soup.png
  lifegl render forest -g 600 --every 2 --size 1024x1024 -o frame%04d.png`,
		RunE: work(c.run),
	}
	c.add(cmd, "advance by this many generations (default 100 for an animation)",
		"the picture `FILE`: x.png, x.gif, x.mp4, x.webm, x.y4m, - for Y4M on standard output, "+
			"or x%04d.png for numbered frames")
	c.addUntil(cmd)
	parsedFlag(cmd, &c.size, "size", "WxH", "the size in pixels (default 800x600)", parseSize)
	addCameraFlags(cmd, &c.director)
	parsedFlag(cmd, &c.style.Background, "background", "#RRGGBB", "the colour of empty cells", patterns.ParseColor)
	numberFlag(cmd, &c.fps, "fps", "", "frames a second (default 20 in a GIF, and 30 in a film)", figures.ParseFloat)
	cmd.Flags().BoolVar(&c.style.Grid, "grid", true, "draw grid lines close up; --grid=false hides them")
	cmd.Flags().BoolVar(&c.style.Trails, "trails", false, "let cells leave fading trails in an animation")
	cmd.Flags().BoolVar(&c.icons, "icons", true, "draw a rule table's icons close up; --icons=false hides them")
	cmd.Flags().BoolVar(&c.counter, "counter", false, "write the generation in the corner")
	return cmd
}

func (c *renderCommand) checkUsage() error {
	if err := c.job.checkUsage(); err != nil {
		return err
	}
	switch {
	case c.output == "":
		return usagef("render needs -o FILE")
	case c.output == "-" && term.IsTerminal(int(os.Stdout.Fd())):
		return usagef("-o - writes a film, which is not for a terminal: pipe it to a player, or name a file")
	case c.director.Follow && c.director.Center != nil:
		return usagef("give either --follow or --center, not both")
	}
	if err := view.CheckSize(c.size.width, c.size.height); err != nil {
		return usagef("--size %v", err)
	}
	return nil
}

// newOutput checks the flags and the files, and gives -g its default for an animation.
func (c *renderCommand) newOutput(cmd *cobra.Command, args []string) (*render.Output, error) {
	if err := c.checkUsage(); err != nil {
		return nil, err
	}
	output, err := render.NewOutput(c.output)
	if err != nil {
		return nil, asUsage(err)
	}
	output.Stdout = cmd.OutOrStdout()
	if cmd.Flags().Changed("fps") {
		if err := output.SetRate(c.fps); err != nil {
			return nil, usagef("--fps %v", err)
		}
	}
	frames := 1.0
	if output.Animated() {
		if !cmd.Flags().Changed("generations") {
			c.generations = animationGenerations
			if c.until != "" {
				c.generations = animationLimit
			}
		}
		frames += math.Ceil(float64(c.generations) / float64(c.every))
	}
	if err := render.CheckFrames(frames); err != nil {
		return nil, asUsage(err)
	}
	// There may be 100,000 frames, so the flags that name no file are dropped first.
	others := append(inputs(args), c.sideOutputs()...)
	others = slices.DeleteFunc(others, func(f namedFile) bool { return !isFile(f.path) })
	for path := range output.Paths(int(frames)) {
		if err := checkApart(namedFile{"-o", path}, others...); err != nil {
			return nil, err
		}
	}
	return output, cmp.Or(c.checkFiles(args), output.Check())
}

func (c *renderCommand) run(cmd *cobra.Command, args []string) error {
	output, err := c.newOutput(cmd, args)
	if err != nil {
		return err
	}
	if len(c.palette) > 0 && !cmd.Flags().Changed("background") {
		c.style.Background = c.palette[0]
	}
	if !cmd.Flags().Changed("cell-color") {
		c.cellColor = view.CellColorOn(c.style.Background)
	}
	s, err := c.start(cmd, args)
	if err != nil {
		return err
	}
	c.suitStyleTo(cmd, s.Rule)
	c.warnOfIdleSettings(cmd, s, false)
	c.warnOfIdleStyle(cmd, s, output)
	if err := c.openEngine(cmd); err != nil {
		return err
	}
	defer c.running.Close()
	ctx, stop := interruptible(cmd)
	defer stop()

	if err := c.readyCamera(ctx, cmd, s, output.Animated()); err != nil {
		return err
	}
	w, err := c.newWorld(s)
	if err != nil {
		return err
	}
	defer w.Close()
	c.announce(cmd, w)
	return c.record(ctx, cmd, w, s.Pattern, output)
}

// suitStyleTo takes a rule's own background and icons, unless a flag says otherwise.
func (c *renderCommand) suitStyleTo(cmd *cobra.Command, r rule.Rule) {
	if len(c.palette) == 0 && !cmd.Flags().Changed("background") {
		c.style.Background = view.BackgroundOf(r, c.style.Background)
	}
	if len(c.palette) < 2 && !cmd.Flags().Changed("cell-color") {
		c.cellColor = view.CellColorOn(c.style.Background)
	}
	c.style.Colors = c.stateColors()
	if r.Family() == rule.History && cmd.Flags().Changed("cell-color") {
		c.style.Set(1, c.cellColor)
	}
	if !c.icons {
		return
	}
	icons, err := view.IconsOf(r)
	if err != nil {
		say(cmd, fmt.Sprintf("warning: %s is drawn without its icons: %v", r.Body(), err))
	}
	c.style.Icons = icons
}

// readyCamera runs an animation once without drawing, if the camera must know where it goes or when it ends.
func (c *renderCommand) readyCamera(ctx context.Context, cmd *cobra.Command, s start, animated bool) error {
	d := &c.director
	d.Size, d.Rule = image.Pt(int(c.size.width), int(c.size.height)), s.Rule
	c.length = c.generations
	if !animated { // a single picture shows the end, where following is just framing
		d.FitEnd = d.FitEnd || d.Follow
		d.Follow = false
		return nil
	}
	if !d.NeedsRehearsal() && (c.until == "" || !d.Moves()) {
		return nil
	}
	w, err := c.newWorld(s)
	if err != nil {
		return err
	}
	defer w.Close()
	// Whatever stops this run early stops the next too, which reports it and writes what it has.
	_ = advance(ctx, cmd, c.newRun(w, c.rehearser(w, c.every)), "framing")
	c.length = w.Generation() - s.Generation
	return w.Err()
}

func (c *renderCommand) rehearser(w *sim.Simulation, every int64) run.Watcher {
	return run.Watcher{Every: every, Look: func() error {
		c.director.Rehearse(w.Bounds())
		return w.Err()
	}}
}

// isSmooth reports whether cells would jump or shimmer if each pixel showed just one. A still camera leaves
// a PNG or a GIF crisp, so that its colours are exactly the cells' own.
func (c *renderCommand) isSmooth(output *render.Output) bool {
	d := &c.director
	zoom := d.Camera(0, 0).Zoom
	isBetweenCells := d.Center != nil && d.Center.Last.Fraction != cellMiddle
	return (output.Animated() && d.Moves()) || isBetweenCells || (output.IsFilm() && zoom != math.Floor(zoom))
}

// record runs the world and writes its pictures. If they cannot be written, it keeps the world in a file.
func (c *renderCommand) record(
	ctx context.Context, cmd *cobra.Command, w *sim.Simulation, notes *patterns.Pattern, output *render.Output,
) error {
	recorder := render.Record(output)
	addFrame := c.frameTaker(w, output, recorder)
	watcher := run.Watcher{Every: c.every, Look: addFrame}
	if !output.Animated() {
		watcher = c.rehearser(w, max(c.generations/stillLooks, 1))
	}
	begun, stopped := c.advanceWithStats(ctx, cmd, w, notes.Name, watcher)
	if begun && w.Err() == nil && recorder.Frames == 0 {
		c.director.Rehearse(w.Bounds())
		_ = addFrame() // its errors are the world's and the recorder's, which are both asked below
	}
	if !begun || w.Err() != nil {
		recorder.Abandon()
		return cmp.Or(stopped, w.Err())
	}
	if err := recorder.Finish(); err != nil {
		if errors.Is(stopped, err) {
			stopped = nil // it is what stopped the run
		}
		if !errors.Is(err, syscall.EPIPE) { // a player that has been closed wants nothing more
			err = c.rescueAfter(err, cmd, w, notes)
		}
		return errors.Join(stopped, err)
	}
	size := output.SizeFor(c.director.Size)
	say(cmd, fmt.Sprintf("wrote %s: %s of %dx%d, to generation %d%s", c.output,
		figures.Count(int64(recorder.Frames), "frame"), size.X, size.Y, w.Generation(), c.whyStopped()))
	if c.json {
		return errors.Join(stopped, c.report(cmd, w))
	}
	return stopped
}

// frameTaker returns a function that samples the world, and leaves the painting to the recorder.
func (c *renderCommand) frameTaker(w *sim.Simulation, output *render.Output, recorder *render.Recorder) func() error {
	series := view.Series{World: w.Rule().World, Style: c.style, Smooth: c.isSmooth(output), Sample: w.Sample}
	counter := render.NewCounter(c.director.Size, c.style.Background)
	first := w.Generation()
	return func() error {
		generation := w.Generation()
		progress := 1.0
		if output.Animated() {
			progress = min(float64(generation-first)/float64(max(c.length, 1)), 1)
		}
		shot := series.Take(c.director.Camera(recorder.Frames, progress))
		if err := w.Err(); err != nil {
			return err
		}
		recorder.Add(func(spare *image.RGBA) *image.RGBA {
			picture := shot.Paint(spare)
			if c.counter {
				counter.Stamp(picture, generation)
			}
			return picture
		}, 0)
		return recorder.Err()
	}
}
