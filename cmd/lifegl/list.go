package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

func newList() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the built-in patterns, the rule presets and the GPUs",
		Args:  cobra.NoArgs,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			rows := slices.Concat(patternRows(), presetRows(), gpuRows())
			return printTable(cmd.OutOrStdout(), rows[1:]) // without the empty line before the first heading
		}),
	}
}

func patternRows() (rows [][]string) {
	library := patterns.Library()
	for i, entry := range library {
		if i == 0 || entry.Category != library[i-1].Category {
			rows = append(rows, nil, []string{"Patterns: " + entry.Category})
		}
		if entry.Discoverer != "" {
			entry.Description += " Found by " + entry.Discoverer + "."
		}
		rows = append(rows, []string{"  " + entry.Name, entry.Description})
	}
	return rows
}

// longestRuleInLine is the longest text of a rule that shares a line with its description.
const longestRuleInLine = 24

func presetRows() [][]string {
	rows := [][]string{nil, {"Rules, for --rule"}}
	for _, preset := range rule.Presets() {
		switch text := preset.Rule.String(); {
		case text == preset.Name:
			rows = append(rows, []string{"  " + preset.Name, preset.Description})
		case len(text) > longestRuleInLine:
			rows = append(rows, []string{"  " + preset.Name, preset.Description}, []string{"", text})
		default:
			rows = append(rows, []string{"  " + preset.Name, text + ": " + preset.Description})
		}
		for _, line := range presetDetails(preset) {
			rows = append(rows, []string{"", line})
		}
	}
	return rows
}

// presetDetails gives a preset's own start, and what its states stand for.
func presetDetails(preset rule.Preset) (lines []string) {
	switch {
	case preset.Rule.Family() == rule.ThreeState:
		lines = append(lines, "starts with "+soupFlags(patterns.PresetSoup(preset, patterns.Rect{}, 0)))
		if names := statesText(preset.Rule, preset.StateNames[:]); names != "" {
			lines = append(lines, names)
		}
	case preset.Density > 0:
		lines = append(lines, fmt.Sprint("starts with --density ", preset.Density))
	}
	return lines
}

func gpuRows() [][]string {
	rows := [][]string{nil, {"GPUs, for --device"}}
	names, err := gpu.Devices()
	if err != nil {
		return append(rows, []string{"  none", err.Error()})
	}
	for i, name := range names {
		rows = append(rows, []string{fmt.Sprint("  ", i+1), name})
	}
	return rows
}
