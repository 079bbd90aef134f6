package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/app/render"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// A flag is idle if it can have no effect. It then gets a warning, because whoever gave it expects an effect.

// warnIdle warns of each of the flags that was given, if they are idle.
func warnIdle(cmd *cobra.Command, idle bool, why string, flags ...string) {
	for _, flag := range flags {
		if idle && cmd.Flags().Changed(flag) {
			say(cmd, "warning: --"+flag+" has no effect "+why)
		}
	}
}

var kernelFlags = []string{"kernel", "kernel-depth", "kernel-rows", "kernel-width"}

// warnOfIdleCellColor is for commands that draw nothing, where only --color gives cells a colour.
func (f *readFlags) warnOfIdleCellColor(cmd *cobra.Command) {
	warnIdle(cmd, !f.color, "without --color", "cell-color")
}

func (f *readFlags) warnOfOwnColors(cmd *cobra.Command, file *patterns.File) {
	if !file.Colored || !cmd.Flags().Changed("cell-color") {
		return
	}
	for _, cell := range file.Cells.All() {
		if cell.Color == f.cellColor {
			return
		}
	}
	warnIdle(cmd, true, "on cells that have their own colours", "cell-color")
}

// warnOfIdleFlags covers the flags that mean the same in every command with a job.
func (j *job) warnOfIdleFlags(cmd *cobra.Command) {
	warnIdle(cmd, !sim.UsesGPU(j.engine), "on the "+j.engine+" engine", kernelFlags...)
	warnIdle(cmd, j.checkpointPath == "", "without --checkpoint", "checkpoint-every")
}

// warnOfIdleSettings is for a job whose world keeps the rule and the colours that it starts with.
func (j *job) warnOfIdleSettings(cmd *cobra.Command, s start, savesSeed bool) {
	method := tile.MethodOf(s.Rule, s.Colored)
	takesSingleSteps := sim.UsesGPU(j.engine) && method != tile.Logical
	warnIdle(cmd, takesSingleSteps, "on "+method.String(), "kernel-depth", "kernel-width")
	warnIdle(cmd, !savesSeed && !s.usesSeed(), "where nothing is random", "seed", "seeds")
	j.warnOfOwnColors(cmd, s.File)
}

func (j *job) warnOfIdleEvery(cmd *cobra.Command) {
	warnIdle(cmd, j.stats == "" && j.plot == "", "without --stats, --plot or an animation", "every")
}

func (s start) usesSeed() bool { return s.soup != nil || s.Rule.Random() || s.Seeded }

// namesIfAllColored returns the names of a rule's states from 1 if it gives each a colour, and else nil.
func namesIfAllColored(r rule.Rule) (names []string) {
	for n := range r.States() - 1 {
		state := r.State(uint8(n + 1))
		if !state.HasColor {
			return nil
		}
		names = append(names, state.Name)
	}
	return names
}

func statesInWords(r rule.Rule) string {
	if r.States() == 3 {
		return "three states"
	}
	return figures.Count(int64(r.States()), "state")
}

func (c *renderCommand) warnOfIdleStyle(cmd *cobra.Command, s start, output *render.Output) {
	names := namesIfAllColored(s.Rule)
	why := "under " + statesInWords(s.Rule) + ", whose cells are " + strings.Join(names, " and ")
	if len(names) > 2 {
		why = "under " + s.Rule.Body() + ", which has a colour for each state"
	}
	takesCellColor := names == nil || len(c.palette) >= 2 || s.Rule.Family() == rule.History
	warnIdle(cmd, !takesCellColor, why, "cell-color")
	warnIdle(cmd, !output.Animated() && c.style.Trails, "on a single picture", "trails")
	warnIdle(cmd, !output.Plays(), "outside a GIF or a film", "fps")
	d := &c.director
	warnIdle(cmd, d.FitEnd && !d.NeedsRehearsal(), "with both --center and --zoom", "fit-end")
	isFarOut := d.Zoom != nil && max(d.Zoom.First, d.Zoom.Last) < view.GridZoom
	warnIdle(cmd, c.style.Grid && isFarOut, "this far out", "grid")
	if !output.Animated() && (d.Center.Moves() || d.Zoom.Moves()) {
		say(cmd, "warning: a single picture shows only where the camera ends")
	}
	if !output.Animated() {
		c.warnOfIdleEvery(cmd)
	}
}
