package main

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lifegl/lifegl/internal/app/launch"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui"
)

func newView() *cobra.Command {
	var j job
	cmd := &cobra.Command{
		Use:   "view [PATTERN]",
		Short: "Open the window",
		Long: `Open the window, on a built-in demo if no PATTERN is given. F1 there shows the keys.

-g, --stats and --plot act before the window shows, and -o and --json when it closes.`,
		Example: `  lifegl view acorn
  lifegl view --soup 2048x2048 --color
  lifegl view forest`,
		RunE: work(j.view),
	}
	j.add(cmd, "advance by this many generations first", patternOutputUsage)
	return cmd
}

func (j *job) view(cmd *cobra.Command, args []string) error {
	if err := j.checkPatternJob(args); err != nil {
		return err
	}
	if len(args) == 0 && j.soup == (size{}) && j.rule == "" {
		args = []string{"gosper-gun"}
		if j.color {
			args = []string{"color-acorns"}
		}
	}
	s, err := j.start(cmd, args)
	ctx, stop := interruptible(cmd)
	defer stop()
	viewer := launch.Viewer{
		Context: ctx, File: s.File, Soup: s.soup, Engine: j.engine, Kernel: j.kernel, MaxMemory: j.maxMemory,
		Preset: s.preset, Palette: j.palette, SoupPalette: j.soupPalette(), RuleFolders: j.ruleFolders,
		Notify: func(message string) { say(cmd, message) },
	}
	hasSeveral := errors.Is(err, remedy.PickPattern) || (err == nil && s.Choices != nil)
	switch {
	// The window can offer the choice, but not if flags were given, because those are about one pattern.
	case hasSeveral && !hasFlagsForOnePattern(cmd) && args[0] != "-":
		viewer.File = &patterns.File{Pattern: patterns.New(rule.Life())}
		viewer.Several = args[0]
	case err != nil:
		return suggestCommand(cmd, args, err)
	case len(args) > 0 && args[0] != "-" && s.Format != "builtin":
		viewer.Path = args[0]
	}
	start := viewer.File.Pattern
	j.warnOfIdleEvery(cmd)
	hasOwnColors := namesIfAllColored(start.Rule) != nil && len(j.palette) < 2
	warnIdle(cmd, hasOwnColors, "while the rule has "+statesInWords(start.Rule), "cell-color")
	if cmd.Flags().Changed("cell-color") {
		viewer.CellColor = &j.cellColor
	}
	viewer.Closed = func(w *sim.Simulation, notes *patterns.Pattern, discarded bool) error {
		return j.windowClosed(cmd, w, notes, discarded)
	}
	viewer.Opened = func(e *sim.Engine, w *sim.Simulation) error {
		j.running = e
		j.announce(cmd, w)
		begun, err := j.advanceWithStats(ctx, cmd, w, start.Name)
		if err != nil && begun && w.Err() == nil {
			// The window will not open, so the outputs are written now.
			return errors.Join(err, j.windowClosed(cmd, w, start, false))
		}
		return err
	}
	return ui.Run(viewer)
}

func hasFlagsForOnePattern(cmd *cobra.Command) (has bool) {
	cmd.Flags().Visit(func(flag *pflag.Flag) { has = has || flag.Name != "rules" })
	return has
}

// windowClosed writes -o and --json.
func (j *job) windowClosed(cmd *cobra.Command, w *sim.Simulation, notes *patterns.Pattern, discarded bool) (err error) {
	if !discarded {
		err = j.saveResult(cmd, w, notes)
	} else if j.output != "" {
		say(cmd, "the edits were discarded, so -o "+j.output+" is not written")
	}
	if j.json {
		err = errors.Join(err, j.report(cmd, w))
	}
	return err
}

// suggestCommand adds a hint when what looked like a pattern is a mistyped command.
func suggestCommand(cmd *cobra.Command, args []string, err error) error {
	if len(args) == 0 || cmd.HasParent() || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return usagef("%q is no command, file or built-in pattern; did you mean lifegl %s?",
			args[0], strings.Join(near, " or "))
	}
	return err
}
