package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/atomicfile"
	"github.com/lifegl/lifegl/internal/engines"
	"github.com/lifegl/lifegl/internal/plot"
	"github.com/lifegl/lifegl/internal/render"
)

// statsFlags ask for the population over time.
type statsFlags struct {
	stats, plot string
	every       int64
}

func (f *statsFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.stats, "stats", "", "write the population over time to a CSV `FILE`, or - for standard output")
	cmd.Flags().StringVar(&f.plot, "plot", "", "draw the population over time in a PNG `FILE`")
	cmd.Flags().Int64Var(&f.every, "every", 1, "generations between rows of --stats, points of --plot and frames")
}

func (f *statsFlags) checkPlotName() error {
	if f.plot != "" && !strings.EqualFold(filepath.Ext(f.plot), ".png") {
		return fmt.Errorf("--plot %s must end in .png", f.plot)
	}
	return nil
}

// plotPoints is how often a plot looks at a run unless --every says.
const plotPoints = 1000

// advanceWithStats is advance, and writes --stats and --plot for as far as it got.
func (j *job) advanceWithStats(ctx context.Context, cmd *cobra.Command, w *engines.World, name string, watchers ...watcher) error {
	const task = "generations"
	if j.stats == "" && j.plot == "" {
		return j.advance(ctx, cmd, w, task, nil, watchers...)
	}
	log := &statsLog{out: io.Discard, origin: w.Generation(), every: j.every, series: plot.Series{ThreeState: w.Rule().ThreeState}}
	commit := func() error { return nil }
	switch {
	case j.stats == "-":
		log.out = cmd.OutOrStdout()
	case j.stats != "":
		file, err := atomicfile.Create(j.stats)
		if err != nil {
			return err
		}
		defer file.Discard()
		log.out, commit = file, file.Commit
	case !cmd.Flags().Changed("every"):
		log.every = max(j.generations/plotPoints, 1)
	}
	if j.plot != "" {
		if err := atomicfile.Check(j.plot); err != nil {
			return err
		}
	}
	if err := log.record(w); err != nil {
		return err
	}
	stopped := j.advance(ctx, cmd, w, task, log, watchers...)
	if !leftIntact(stopped) {
		return stopped
	}
	err := log.record(w)
	if err == nil {
		err = commit()
	}
	if err == nil && j.plot != "" {
		err = render.SavePNG(j.plot, log.series.Chart(strings.TrimPrefix(name+" — "+w.Rule().String(), " — ")))
	}
	return errors.Join(stopped, err)
}

// statsLog has a row for the generation origin, for each that is a multiple of every
// later, and for the last.
type statsLog struct {
	out           io.Writer
	origin, every int64
	series        plot.Series
}

// record adds a row for the current generation, unless it has one.
func (l *statsLog) record(w *engines.World) error {
	if n := len(l.series.Samples); n > 0 && l.series.Samples[n-1].Generation == w.Generation() {
		return nil
	}
	blue, red := w.Counts()
	if err := w.Err(); err != nil {
		return err
	}
	return l.add(engine.Count{Generation: w.Generation(), Blue: blue, Red: red})
}

func (l *statsLog) add(counts ...engine.Count) error {
	var rows []byte
	if first := len(l.series.Samples) == 0; first && l.series.ThreeState {
		rows = []byte("generation,population,blue,red\n")
	} else if first {
		rows = []byte("generation,population\n")
	}
	for _, c := range counts {
		l.series.Add(plot.Sample(c))
		if rows = fmt.Appendf(rows, "%d,%d", c.Generation, c.Blue+c.Red); l.series.ThreeState {
			rows = fmt.Appendf(rows, ",%d,%d", c.Blue, c.Red)
		}
		rows = append(rows, '\n')
	}
	_, err := l.out.Write(rows)
	return err
}
