package main

import (
	"github.com/spf13/cobra"
)

func newConvert() *cobra.Command {
	var flags readFlags
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert a pattern to another format",
		Long: `Convert a pattern to another format. IN is any PATTERN, told by its content. OUT is told by its
name: .rle, .cells, .lif (Life 1.06), .mc, .png or .csv, with .gz if you like, or - for RLE on
standard output.`,
		Example: `  lifegl convert glider glider.cells
  lifegl convert --color logo.png logo.rle`,
		Args: cobra.ExactArgs(2),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			if args[1] == "" {
				return usagef("OUT is empty")
			}
			if err := checkPatternOutput(args[1]); err != nil {
				return err
			}
			file, err := flags.load(cmd, args[0])
			if err == nil && file.Colored {
				err = file.Rule.Validate(true)
			}
			if err != nil {
				return err
			}
			return savePattern(cmd, args[1], file.Pattern)
		}),
	}
	flags.add(cmd)
	return cmd
}
