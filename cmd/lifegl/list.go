package main

import (
	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

func newList() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the built-in patterns and the rule presets",
		Args:  cobra.NoArgs,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			var rows [][]string
			category := ""
			for _, entry := range patterns.Library() {
				if entry.Category != category {
					category = entry.Category
					rows = append(rows, nil, []string{"Patterns: " + category})
				}
				if entry.Discoverer != "" {
					entry.Description += " Found by " + entry.Discoverer + "."
				}
				rows = append(rows, []string{"  " + entry.Name, entry.Description})
			}
			rows = append(rows, nil, []string{"Rules, for --rule"})
			for _, preset := range rule.Presets() {
				if preset.Rule.ThreeState {
					rows = append(rows, []string{"  " + preset.Name, preset.Description}, []string{"", preset.Rule.String()})
				} else {
					rows = append(rows, []string{"  " + preset.Name, preset.Rule.String() + ": " + preset.Description})
				}
			}
			return printTable(cmd.OutOrStdout(), rows[1:])
		}),
	}
}
