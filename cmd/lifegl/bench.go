package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/cmd/lifegl/internal/bench"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/atomicfile"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/memory"
)

type benchCommand struct {
	bench.Options
	sizes  []string
	json   bool
	report string
}

func newBench() *cobra.Command {
	c := benchCommand{Options: bench.Options{Repeats: 3}}
	cmd := &cobra.Command{
		Use:   "bench [PATTERN...]",
		Short: "Measure cells per second by engine, rule and size",
		Long: `Measure cells per second and memory by engine, rule and size, beside the textbook shader, the
reference engine and, if it is installed, Golly's bgolly. Each row is warmed up, repeated, and
checked against another engine. With a PATTERN, time that instead of soups.`,
		Example: `  lifegl bench
  lifegl bench --engine gpu,cpu --rule life --size 16384
  lifegl bench --sweep
  lifegl bench --report my-machine.md
  lifegl bench rabbits -g 100000 --engine cpu,bgolly`,
		RunE: work(c.run),
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&c.Engines, "engine", nil, "any of "+strings.Join(bench.EngineNames, ", ")+" (default all that are available)")
	flags.StringSliceVar(&c.Rules, "rule", nil, "life, color, three-state, isotropic, hexagonal, generations, von-neumann, b0, or rules without a suffix (default the first six)")
	flags.StringSliceVar(&c.sizes, "size", nil, "the sides of square soups (default 1024, 4096 and 16384 for life, else 2048)")
	flags.StringVar(&c.World, "world", "", "torus, plane, shifted, klein, cross or sphere (default torus, and the plane for the 4096 yardstick)")
	numberFlag(cmd, &c.Generations, "generations", "g", "generations in a run (default by size)", figures.ParseInt)
	numberFlag(cmd, &c.Repeats, "repeat", "", "timed runs for each row", parseSmall)
	flags.BoolVar(&c.Sweep, "sweep", false, "time the GPU with every kernel, and many shapes of strip")
	flags.BoolVar(&c.json, "json", false, "print the results as one JSON object")
	flags.StringVar(&c.report, "report", "", "also verify, try every kernel, and write it all on one page to this `FILE`")
	addMemoryFlag(cmd, &c.MaxMemory)
	addGPUFlags(cmd, &c.Kernel)
	complete(cmd, "engine", bench.EngineNames...)
	complete(cmd, "world", bench.WorldNames...)
	cmd.ValidArgsFunction = completePattern
	return cmd
}

func (c *benchCommand) run(cmd *cobra.Command, args []string) error {
	c.Patterns = args
	for _, text := range c.sizes {
		s, err := parseSize(text)
		if err != nil || s.width != s.height {
			return usagef("--size %q is not the side of a square, such as 4096", text)
		}
		c.Sides = append(c.Sides, s.width)
	}
	if err := c.Validate(); err != nil {
		return asUsage(err)
	}
	lacksGPU := len(c.Engines) > 0 && !slices.Contains(c.Engines, sim.GPU)
	warnIdle(cmd, lacksGPU, "without the gpu engine", append(kernelFlags, "sweep")...)
	ctx, stop := interruptible(cmd)
	defer stop()
	if c.report == "" {
		_, err := c.measure(ctx, cmd)
		return err
	}
	if err := cmp.Or(checkApart(namedFile{"--report", c.report}, inputs(args)...), atomicfile.Check(c.report)); err != nil {
		return err
	}
	var page machineReport
	say(cmd, "trying the kernels, and verifying")
	bar := newProgress(cmd, "kernels", 0)
	page.examine(ctx, c.Kernel, bar)
	bar.clear()
	bar = newProgress(cmd, "checks", 0)
	failed := page.verify(ctx, c.Kernel, bar)
	bar.clear()
	report, stopped := c.measure(ctx, cmd)
	page.addSpeeds(report, stopped)
	if err := atomicfile.Write(c.report, page.write); err != nil {
		return errors.Join(failed, stopped, err)
	}
	say(cmd, "wrote "+c.report)
	return cmp.Or(failed, stopped)
}

// measure times the rows and prints them.
func (c *benchCommand) measure(ctx context.Context, cmd *cobra.Command) (*bench.Report, error) {
	bar := newProgress(cmd, "", 0)
	report, stopped := bench.Run(ctx, c.Options, func(task string, done, total int) {
		bar.show(task, done, total)
		if bar.terminal == nil {
			say(cmd, fmt.Sprintf("%d/%d %s", done+1, total, task))
		}
	})
	bar.clear()
	for _, note := range report.Notes {
		say(cmd, note)
	}
	if len(report.Results) == 0 {
		return report, stopped
	}
	if c.json {
		return report, errors.Join(stopped, json.NewEncoder(cmd.OutOrStdout()).Encode(report))
	}
	return report, errors.Join(stopped, printTable(cmd.OutOrStdout(), benchRows(report)))
}

func benchRows(report *bench.Report) [][]string {
	var rows [][]string
	named := map[string]bool{}
	for _, r := range report.Results {
		if !named[r.Engine] {
			rows, named[r.Engine] = append(rows, []string{r.Engine, r.Device}), true
		}
	}
	rows = append(rows, nil, []string{"work", "engine", "generations", "seconds", "on device", "spread", "cells/s", "x bgolly", "skipped", "memory", "checksum equals"})
	for _, r := range report.Results {
		onDevice, ratio, skipped, bytes := "-", "-", "-", "-"
		if r.DeviceSeconds > 0 {
			onDevice = fmt.Sprintf("%.3f", r.DeviceSeconds)
		}
		if r.TimesBgolly > 0 {
			ratio = strconv.FormatFloat(r.TimesBgolly, 'g', 3, 64)
		}
		if r.Skipped != nil {
			skipped = fmt.Sprintf("%.0f%%", 100**r.Skipped)
		}
		if r.Bytes > 0 {
			bytes = memory.Format(float64(r.Bytes))
		}
		rows = append(rows, []string{
			r.Work, strings.TrimSpace(r.Engine + " " + r.Kernel), fmt.Sprint(r.Generations), fmt.Sprintf("%.3f", r.Seconds), onDevice,
			fmt.Sprintf("%.0f%%", 100*r.Spread), figures.Short(r.CellsPerSecond), ratio, skipped, bytes, cmp.Or(r.CheckedAgainst, "UNCHECKED"),
		})
	}
	return rows
}
