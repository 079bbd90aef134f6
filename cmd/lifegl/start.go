package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// startFlags say what a world starts from.
type startFlags struct {
	readFlags
	soup     size
	redShare float64
	ignite   []string
	palette  []patterns.Color // only a job has a flag for it
	// variesSoup is set by a sweep that will change the soup, which a built-in field must then be.
	variesSoup bool
}

func (f *startFlags) add(cmd *cobra.Command) {
	f.readFlags.add(cmd)
	parsedFlag(cmd, &f.soup, "soup", "WxH", "start from a seeded random field centred on the origin", parseSize)
	numberFlag(cmd, &f.redShare, "red-share", "",
		"the share of a three-state soup's cells that are red (default a preset's own, else 0.5)", figures.ParseFloat)
	parsedFlag(cmd, &f.ignite, "ignite", "WHERE", "turn red the centre, the left edge or the cell X,Y, "+
		"in place of any that a preset lights; it may be repeated, or be none", f.addIgnition)
	complete(cmd, "ignite", "centre", "left", "none")
	cmd.Args = cobra.MaximumNArgs(1)
}

func (f *startFlags) addIgnition(place string) ([]string, error) {
	_, err := patterns.ParseIgnition(place)
	return append(f.ignite, place), err
}

// start is a pattern, and any soup that the engine is to lay over it.
type start struct {
	*patterns.File
	soup *patterns.Soup
	// ignited is the cells that --ignite has turned red in a pattern. A soup has its own.
	ignited *patterns.Ignition
	// preset is the one that --rule or a built-in pattern names, and else the zero Preset.
	preset rule.Preset
}

var errNoStart = errors.New("nothing to start from: give a PATTERN, --soup WxH or --rule")

func (f *startFlags) start(cmd *cobra.Command, args []string) (s start, err error) {
	if err := f.checkDensity(); err != nil {
		return s, err
	}
	hasSoup := f.soup != size{}
	switch {
	case !(f.redShare >= 0 && f.redShare <= 1):
		return s, usagef("--red-share %v is not between 0 and 1", f.redShare)
	case len(args) > 0 && hasSoup:
		return s, usagef("give either a PATTERN or --soup, not both")
	case len(args) > 0:
		s, err = f.pattern(cmd, args[0])
	case hasSoup || f.rule != "":
		warnIdle(cmd, true, "except on a picture", pictureFlags...)
		s, err = f.field()
	default:
		err = asUsage(errNoStart)
	}
	if err != nil {
		return s, err
	}
	if cmd.Flags().Changed("seed") {
		s.Seed = f.seed
	}
	if err := f.adjust(cmd, &s); err != nil {
		return s, asUsage(err)
	}
	if s.soup != nil {
		err = s.soup.Validate(s.Rule.World)
	}
	return s, cmp.Or(s.Rule.Validate(s.Colored), err)
}

// pattern is a start from a PATTERN. A built-in random field that is to be changed becomes a soup again.
func (f *startFlags) pattern(cmd *cobra.Command, source string) (s start, err error) {
	s.File, err = f.load(cmd, source)
	if err != nil {
		return s, err
	}
	ruleName, _, _ := strings.Cut(f.rule, ":")
	if s.Field != nil {
		ruleName = cmp.Or(strings.TrimSpace(ruleName), s.Name)
	}
	s.preset = presetNamed(ruleName)
	given := cmd.Flags().Changed
	isChanged := given("density") || given("red-share") || given("ignite") || (s.Colored && f.soupPalette() != nil)
	if s.Field != nil && (f.variesSoup || isChanged) {
		s.soup, s.Cells, s.Seeded = s.Field, new(patterns.Grid), false
	}
	return s, nil
}

// presetSide is that of the field of a preset that runs on the plane.
const presetSide = 256

// field is a start without a pattern: a soup, a preset's own field, or nothing.
func (f *startFlags) field() (start, error) {
	soup := patterns.Soup{Area: patterns.Centered(f.soup.width, f.soup.height), Density: f.density, RedShare: 0.5}
	base := rule.Life()
	preset := presetNamed(f.rule)
	own := preset.Rule.World
	// A preset that has a world of its own gets one of that shape and of the soup's size.
	if own.Finite() && !soup.Area.Empty() {
		base.World = rule.World{Shape: own.Shape, Width: f.soup.width, Height: f.soup.height}
	}
	r, err := f.override(base)
	if err != nil {
		return start{}, asUsage(err)
	}
	if f.color {
		r = r.WithoutHistory()
	}
	if preset.Density > 0 { // the preset has a starting field of its own
		if soup.Area.Empty() {
			width := cmp.Or(r.World.Width, own.Width, presetSide)
			height := cmp.Or(r.World.Height, own.Height, presetSide)
			soup.Area = patterns.Centered(width, height)
		}
		soup = patterns.PresetSoup(preset, soup.Area, 0)
	}
	s := start{File: &patterns.File{Pattern: patterns.New(r)}, preset: preset}
	s.Colored = f.color
	if !soup.Area.Empty() {
		s.soup = &soup
	}
	return s, nil
}

// adjust applies the flags that change a soup, or that light a fire.
func (f *startFlags) adjust(cmd *cobra.Command, s *start) error {
	given := cmd.Flags().Changed
	for _, flag := range []string{"red-share", "ignite"} {
		if given(flag) && s.Rule.Family() != rule.ThreeState {
			return fmt.Errorf("--%s needs the red cells of the three-state rule, and %s has none", flag, s.Rule.Body())
		}
	}
	ignition, err := patterns.ParseIgnition(f.ignite...)
	switch {
	case err != nil:
		return err
	case s.soup == nil && given("density") && !s.IsPicture():
		return errors.New("--density needs --soup or a picture")
	case s.soup == nil && given("red-share"):
		return errors.New("--red-share needs --soup")
	case s.soup == nil:
		s.ignited = ignition
		return s.Ignite(ignition)
	}
	s.soup.Seed = s.Seed
	if s.Colored {
		s.soup.Palette = f.soupPalette()
	}
	if given("density") {
		s.soup.Density = f.density
	}
	if given("red-share") {
		s.soup.RedShare = f.redShare
	}
	if given("ignite") {
		s.soup.Ignite = ignition
	}
	return s.soup.Ignite.Validate(s.Rule.World)
}
