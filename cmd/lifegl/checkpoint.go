package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/app/run"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
)

// checkpointFlags let a run outlive its process.
type checkpointFlags struct {
	checkpointPath     string
	checkpointInterval time.Duration
}

func (f *checkpointFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.checkpointPath, "checkpoint", "",
		"keep the run in this `FILE`, and go on from there when the same command is run again")
	cmd.Flags().DurationVar(&f.checkpointInterval, "checkpoint-every", 3*time.Minute,
		"the `TIME` between checkpoints, such as 30s or 10m")
}

// useCheckpoint gives a run its checkpoint, and goes on from that if the file exists.
func (j *job) useCheckpoint(cmd *cobra.Command, r *run.Run) error {
	if j.checkpointPath == "" {
		return nil
	}
	from := r.World.Generation()
	if err := r.UseCheckpoint(j.checkpointPath, j.checkpointInterval, j.maxMemory); err != nil {
		return err
	}
	if r.World.Generation() > from {
		say(cmd, fmt.Sprintf("resumed from %s at generation %d", j.checkpointPath, r.World.Generation()))
	}
	if r.LostMarks() {
		warn(cmd, j.checkpointPath, []string{"it has no history marks, so they begin anew from there"})
	}
	r.CheckpointFailed = func(err error) { warn(cmd, "the checkpoint is out of date", []string{advice.Explain(err)}) }
	j.running.ExpectedGenerations = r.Goal - r.World.Generation()
	return nil
}

// resumesFromOutput reports whether -o is also the start. Resuming needs the start as it was.
func (j *job) resumesFromOutput(args []string) bool {
	return j.checkpointPath != "" && checkApart(namedFile{"-o", j.output}, inputs(args)...) != nil
}

// saveToCheckpoint saves an unfinished world only in the checkpoint, since -o would replace the start.
func (j *job) saveToCheckpoint(cmd *cobra.Command, w *sim.Simulation, notes *patterns.Pattern) error {
	if err := j.lastRun.UpdateCheckpoint(); err != nil {
		return j.rescueAfter(err, cmd, w, notes)
	}
	say(cmd, fmt.Sprintf("%s is the start, so it stays until the run is finished; generation %d is in %s",
		j.output, w.Generation(), j.checkpointPath))
	return nil
}
