package main

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"
)

const patternOutputUsage = "write the result to a `FILE` (.rle, .cells, .lif, .mc, .png, .csv or .npy, " +
	"with .gz if you like), or - for RLE on standard output"

func newRun() *cobra.Command {
	var j job
	cmd := &cobra.Command{
		Use:   "run [PATTERN] -g N",
		Short: "Step a pattern without a window",
		Long: `Step a pattern without a window, and print a summary.

After Ctrl+C or another signal, or at the memory budget, -o still gets the last whole generation.
If -o cannot be written, the world is kept in another file, which the message names.`,
		Example: `  lifegl run acorn -g 5206 -o ash.rle
  lifegl run rabbits --until settled -g 1e5
  lifegl run --soup 4096x4096 -g 1024 --json
  lifegl run --rule forest -g 2000 --stats forest.csv --plot forest.png
  lifegl run circuit.rle --rules my-tables -g 1000
  lifegl run sir --until no-red --record peak_red,peak_generation --plot sir.png`,
		RunE: work(j.run),
	}
	j.add(cmd, "advance by this many generations", patternOutputUsage)
	j.checkpointFlags.add(cmd)
	j.addUntil(cmd)
	j.addRecord(cmd, "add measures to the summary")
	return cmd
}

func (j *job) run(cmd *cobra.Command, args []string) error {
	if err := j.checkPatternJob(args); err != nil {
		return err
	}
	s, err := j.start(cmd, args)
	if err != nil {
		return err
	}
	j.warnOfIdleSettings(cmd, s, j.output != "")
	j.warnOfIdleCellColor(cmd)
	j.warnOfIdleEvery(cmd)
	warnIdle(cmd, j.plot == "" && !s.Colored, "without --plot, since a saved pattern has no palette", "palette")
	if err := j.openEngine(cmd); err != nil {
		return err
	}
	defer j.running.Close()
	w, err := j.newWorld(s)
	if err != nil {
		return err
	}
	defer w.Close()
	j.announce(cmd, w)
	s.Cells, s.Tree = nil, nil // the world has its own copy
	if w.SkipsGenerations() {
		go debug.FreeOSMemory() // a tree lies outside Go's heap, and so could not reuse what they took
	}

	ctx, stop := interruptible(cmd)
	defer stop()
	begun, stopped := j.advanceWithStats(ctx, cmd, w, s.Name)
	if !begun || w.Err() != nil {
		return stopped
	}
	var saving error
	if stopped != nil && j.resumesFromOutput(args) {
		saving = j.saveToCheckpoint(cmd, w, s.Pattern)
	} else {
		saving = j.saveResult(cmd, w, s.Pattern)
	}
	closing := j.lastRun.Close(stopped == nil && saving == nil)
	return errors.Join(stopped, saving, closing, j.report(cmd, w))
}
