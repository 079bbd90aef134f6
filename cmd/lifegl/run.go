package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/atomicfile"
	"github.com/lifegl/lifegl/internal/engines"
	"github.com/lifegl/lifegl/patterns"
)

const patternOutputUsage = "write the result to a `FILE` (.rle, .cells, .lif, .mc, .png or .csv, with .gz if you like), or - for RLE on standard output"

func newRun() *cobra.Command {
	var j job
	cmd := &cobra.Command{
		Use:   "run [PATTERN] -g N",
		Short: "Step a pattern without a window",
		Long: `Step a pattern without a window, and print a summary.

After Ctrl+C, or when the memory budget is reached, -o still gets the last whole generation.`,
		Example: `  lifegl run acorn -g 5206 -o ash.rle
  lifegl run --soup 4096x4096 -g 1024 --json
  lifegl run --rule forest -g 2000 --stats forest.csv --plot forest.png`,
		RunE: work(j.run),
	}
	j.add(cmd, "advance by this many generations", patternOutputUsage)
	return cmd
}

func (j *job) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(j.checkUsage(), checkPatternOutput(j.output)); err != nil {
		return err
	}
	s, err := j.start(cmd, args)
	if err != nil {
		return err
	}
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
	s.Cells = nil // the world has its own copy

	ctx, stop := interruptible(cmd)
	defer stop()
	stopped := j.advanceWithStats(ctx, cmd, w, s.Name)
	if !leftIntact(stopped) {
		return stopped
	}
	return errors.Join(stopped, j.saveResult(cmd, w, s.Pattern), j.report(cmd, w))
}

// checkPatternOutput finds a bad -o before the work, and not after it.
func checkPatternOutput(path string) error {
	if path == "" || path == "-" {
		return nil
	}
	if err := patterns.CheckName(path); err != nil {
		return asUsage(err)
	}
	return atomicfile.Check(path)
}

// saveResult writes -o, with the name, author and comments of notes.
func (j *job) saveResult(cmd *cobra.Command, w *engines.World, notes *patterns.Pattern) error {
	if j.output == "" {
		return nil
	}
	p, err := w.Pattern()
	if err != nil {
		return err
	}
	p.Name, p.Author, p.Comments = notes.Name, notes.Author, notes.Comments
	return savePattern(cmd, j.output, p)
}

func savePattern(cmd *cobra.Command, path string, p *patterns.Pattern) (err error) {
	var warnings []string
	if path == "-" {
		warnings, err = patterns.Write(cmd.OutOrStdout(), ".rle", p)
	} else {
		warnings, err = patterns.Save(path, p)
	}
	warn(cmd, path, warnings)
	return err
}
