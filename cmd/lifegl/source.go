package main

import (
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/patterns"
)

// readFlags say how to read a PATTERN.
type readFlags struct {
	ruleFlags
	color     bool
	cellColor patterns.Color
	maxMemory int64
	pick      int
	seed      uint64
	density   float64
	picture   patterns.PictureOptions
	expand    bool // whether a macrocell file must become cells
}

func (f *readFlags) add(cmd *cobra.Command) {
	f.cellColor = patterns.DefaultColor
	f.ruleFlags.add(cmd)
	cmd.Flags().BoolVar(&f.color, "color", false, "colour inheritance: a newborn blends its parents' colours")
	parsedFlag(cmd, &f.cellColor, "cell-color", "#RRGGBB",
		"the colour of cells that have none of their own", patterns.ParseColor)
	parsedFlag(cmd, &f.pick, "pick", "N",
		"the pattern to take from a text or an archive with several, from 1", parsePick)
	f.density = 0.5
	numberFlag(cmd, &f.density, "density", "", "the share of a soup's cells that are not empty, "+
		"or of a picture's that are kept (there all, but 0.35 of a JPEG or WebP in colour)", figures.ParseFloat)
	numberFlag(cmd, &f.seed, "seed", "",
		"the seed of soups, of thinning and of the three-state rule (default the file's, else 1)", figures.ParseUint)
	f.addPictureFlags(cmd)
	addMemoryFlag(cmd, &f.maxMemory)
	cmd.ValidArgsFunction = completePattern
}

func parsePick(text string) (int, error) {
	n, err := figures.ParseUint(text)
	if err == nil && (n < 1 || n > math.MaxInt32) {
		err = errors.New("patterns are numbered from 1")
	}
	return int(n), err
}

func (f *readFlags) checkDensity() error {
	if !(f.density >= 0 && f.density <= 1) {
		return usagef("--density %v is not between 0 and 1", f.density)
	}
	return nil
}

// load reads a file, standard input, a built-in pattern or an apgcode.
func (f *readFlags) load(cmd *cobra.Command, source string) (file *patterns.File, err error) {
	options := patterns.ReadOptions{Rule: f.rule, MaxMemory: f.maxMemory, Pick: f.pick, Trees: !f.expand}
	if err := f.checkDensity(); err != nil {
		return nil, err
	}
	options.Picture = f.picture
	options.RuleFolders = &f.ruleFolders
	options.History = !f.color
	if cmd.Flags().Changed("density") {
		options.Picture.Density = &f.density
	}
	if f.color {
		options.Color = &f.cellColor
	}
	if cmd.Flags().Changed("seed") {
		options.Seed = &f.seed
	}
	if source == "-" {
		source = "standard input"
		file, err = patterns.Read(cmd.InOrStdin(), source, options)
	} else {
		file, err = patterns.Load(source, options)
	}
	if err != nil {
		return nil, f.blameRule(err)
	}
	if cmd.Flags().Changed("color") {
		file.Colored = f.color
	}
	if file.Choices != nil {
		several := advice.Explain(&patterns.SeveralError{Choices: file.Choices})
		file.Warnings = append(file.Warnings, "only its first pattern is used, though "+several)
	}
	warn(cmd, source, append(file.Warnings, pictureAdvice(cmd, file)...))
	warnIdle(cmd, !file.IsPicture(), "except on a picture", pictureFlags...)
	return file, nil
}
