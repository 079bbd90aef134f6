package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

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
		return j.advance(ctx, cmd, w, task, watchers...)
	}
	log := statsLog{world: w, out: io.Discard, series: plot.Series{ThreeState: w.Rule().ThreeState}}
	every, commit := j.every, func() error { return nil }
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
		every = max(j.generations/plotPoints, 1)
	}
	if j.plot != "" {
		if err := atomicfile.Check(j.plot); err != nil {
			return err
		}
	}
	stopped := j.advance(ctx, cmd, w, task, append(watchers, watcher{every, log.record})...)
	if !leftIntact(stopped) {
		return stopped
	}
	err := cmp.Or(log.record(), commit())
	if err == nil && j.plot != "" {
		err = render.SavePNG(j.plot, log.series.Chart(strings.TrimPrefix(name+" — "+w.Rule().String(), " — ")))
	}
	return errors.Join(stopped, err)
}

type statsLog struct {
	world  *engines.World
	out    io.Writer
	series plot.Series
}

// record adds a row for the current generation, unless it has one.
func (l *statsLog) record() error {
	var row string
	if n := len(l.series.Samples); n == 0 && l.series.ThreeState {
		row = "generation,population,blue,red\n"
	} else if n == 0 {
		row = "generation,population\n"
	} else if l.series.Samples[n-1].Generation == l.world.Generation() {
		return nil
	}
	sample := plot.Sample{Generation: l.world.Generation()}
	sample.Blue, sample.Red = l.world.Counts()
	l.series.Add(sample)
	if row += fmt.Sprintf("%d,%d", sample.Generation, sample.Blue+sample.Red); l.series.ThreeState {
		row += fmt.Sprintf(",%d,%d", sample.Blue, sample.Red)
	}
	_, err := io.WriteString(l.out, row+"\n")
	return cmp.Or(l.world.Err(), err)
}
