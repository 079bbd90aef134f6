package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

type fileInfo struct {
	File       string   `json:"file"`
	Format     string   `json:"format"`
	Name       string   `json:"name"`
	Rule       string   `json:"rule"`
	Generation int64    `json:"generation"`
	Population *big.Int `json:"population"`
	Bounds     bounds   `json:"bounds"`
	StateNames []string `json:"state_names,omitempty"` // of a table
}

type fileError struct {
	File  string `json:"file"`
	Error string `json:"error"`
}

type infoCommand struct {
	readFlags
	json bool
}

func newInfo() *cobra.Command {
	var c infoCommand
	cmd := &cobra.Command{
		Use:     "info FILE...",
		Short:   "Describe pattern files",
		Example: "  lifegl info --json *.rle",
		Args:    cobra.MinimumNArgs(1),
		RunE:    work(c.run),
	}
	c.add(cmd)
	cmd.Flags().BoolVar(&c.json, "json", false, "print a line of JSON for each file")
	return cmd
}

func (c *infoCommand) run(cmd *cobra.Command, sources []string) error {
	warnIdle(cmd, true, "on a description", "cell-color")
	failed := 0
	for i, source := range sources {
		file, err := c.load(cmd, source)
		if err != nil {
			failed++
		}
		switch {
		case err == nil:
			warnIdle(cmd, !file.IsPicture(), "except on a picture", "density")
			info := describe(source, file)
			err = printResult(cmd, c.json, info, infoRows(info, file, i > 0))
		case c.json:
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(fileError{File: source, Error: advice.Explain(err)})
		case len(sources) > 1:
			say(cmd, advice.Explain(err))
			continue
		}
		if err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d could not be read", failed, len(sources))
	}
	return nil
}

func describe(source string, file *patterns.File) fileInfo {
	info := fileInfo{
		File: source, Format: file.Format, Name: file.Name, Rule: file.Rule.String(), Generation: file.Generation,
	}
	live := file.WithoutHistory()
	if live.Tree != nil {
		info.Population, info.Bounds = live.Tree.Population(), bounds(live.Tree.Bounds())
	} else {
		info.Population, info.Bounds = big.NewInt(live.Cells.Population()), bounds(live.Cells.Bounds())
	}
	if file.Rule.Family() == rule.Table {
		info.StateNames = stateNames(file.Rule)
	}
	return info
}

// statesText counts a table's states, and names the first few.
func (info fileInfo) statesText() string {
	names := info.StateNames
	if names == nil {
		return ""
	}
	shown := names
	if len(names) > mostStatesInLine {
		shown = append(names[:mostStatesInLine:mostStatesInLine], "…")
	}
	return fmt.Sprintf("%d (%s)", len(names), printable(listText(shown)))
}

func infoRows(info fileInfo, file *patterns.File, afterAnother bool) [][]string {
	rows := [][]string{
		{"file", info.File},
		{"format", info.Format},
		{"name", printable(info.Name)},
		{"author", printable(file.Author)},
		{"rule", info.Rule},
		{"states", info.statesText()},
		{"generation", fmt.Sprint(info.Generation)},
		{"population", fmt.Sprint(info.Population)},
		{"bounds", info.Bounds.String()},
	}
	if file.Colored {
		rows = append(rows, []string{"colour", "inherited"})
	}
	if file.Rule.Random() {
		rows = append(rows, []string{"seed", fmt.Sprint(file.Seed)})
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
	label := "comments"
	for _, comment := range file.Comments {
		rows = append(rows, []string{label, printable(comment)})
		label = ""
	}
	if afterAnother {
		rows = slices.Insert(rows, 0, nil)
	}
	return rows
}
