package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/lifegl/lifegl/cmd/lifegl/internal/bench"
	"github.com/lifegl/lifegl/cmd/lifegl/internal/verify"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/calibrate"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// machineReport is the page that bench --report writes. What goes wrong is part of it.
type machineReport struct{ sections []reportSection }

type reportSection struct {
	title string
	rows  [][]string
}

func (m *machineReport) add(title string, rows [][]string, problem error) {
	if problem != nil {
		rows = append(rows, []string{"PROBLEM: " + problem.Error()})
	}
	m.sections = append(m.sections, reportSection{title, rows})
}

// examine describes the machine, and tries every kernel afresh.
func (m *machineReport) examine(ctx context.Context, options gpu.Options, bar *progress) {
	rows := [][]string{{"lifegl", buildVersion()}, {"system", runtime.GOOS + "/" + runtime.GOARCH}, {"processor", cpu.New().Name()}}
	d, err := gpu.Open(gpu.Options{Device: options.Device})
	if err != nil {
		m.add("Machine", rows, err)
		return
	}
	defer d.Close()
	m.add("Machine", append(rows, []string{"GPU", d.Name()}, []string{"driver", "OpenGL " + d.Driver()}, []string{"budget", memory.Format(float64(d.DefaultMemory()))}), nil)

	tried := 0
	for family := range tile.Families {
		candidates := kernels.Candidates[family]
		if d.Software() {
			candidates = kernels.WithSoftware(family)
		}
		if ctx.Err() != nil {
			return
		}
		m.tryKernels(d, candidates, func(k kernels.Kernel) {
			bar.showOrLog("the kernel "+k.Name, tried, len(kernels.All()))
			tried++
		})
	}
}

// tryKernels calibrates one family with no time limit.
func (m *machineReport) tryKernels(d *gpu.Device, candidates []kernels.Kernel, trying func(kernels.Kernel)) {
	family := candidates[0].Family
	result, err := calibrate.Run(d, candidates, time.Hour, trying)
	if err == nil && !d.Software() {
		err = calibrate.Remember(d, family, result.Winner)
	}
	rows := [][]string{{"kernel", "cells/s"}}
	for _, trial := range result.Trials {
		rows = append(rows, []string{trial.Kernel, cmp.Or(trial.Problem, figures.Short(trial.CellsPerSecond))})
	}
	rows = append(rows, nil, []string{"The winner is " + cmp.Or(result.Winner.Kernel, "none") + "."})
	m.add("Kernels, on "+family.String(), rows, err)
}

// verify runs every check, and returns what failed.
func (m *machineReport) verify(ctx context.Context, options gpu.Options, bar *progress) error {
	report, err := verify.Run(ctx, verify.Options{Kernel: gpu.Options{Device: options.Device}}, bar.showOrLog)
	var rows [][]string
	if err == nil {
		rows, err = verifyRows(report), report.Err()
	}
	m.add("Verify", rows, err)
	return err
}

func (m *machineReport) addSpeeds(report *bench.Report, problem error) {
	rows := benchRows(report)
	for _, note := range report.Notes {
		rows = append(rows, nil, []string{note})
	}
	m.add("Speed", rows, problem)
}

// write makes Markdown, whose blocks keep their columns wherever it is pasted.
func (m *machineReport) write(out io.Writer) error {
	_, err := fmt.Fprintf(out, "# lifegl report, %s\n", time.Now().Format(time.DateOnly))
	for _, s := range m.sections {
		_, before := fmt.Fprintf(out, "\n## %s\n\n```text\n", s.title)
		table := printTable(out, s.rows)
		_, after := fmt.Fprintln(out, "```")
		err = cmp.Or(err, before, table, after)
	}
	return err
}
