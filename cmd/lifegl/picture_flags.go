package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

var pictureFlags = []string{"dead", "width"}

func (f *readFlags) addPictureFlags(cmd *cobra.Command) {
	parsedFlag(cmd, &f.picture.Dead, "dead", "COLOUR",
		"the colour of a picture's dead pixels, or none (default the commonest on its edge)", f.parseDead)
	complete(cmd, "dead", "none", "white", "black")
	parsedFlag(cmd, &f.picture.Width, "width", "N", "scale a picture to this many cells across", parseWidth)
}

func (f *readFlags) parseDead(text string) (*patterns.Color, error) {
	f.picture.NoDead = strings.EqualFold(strings.TrimSpace(text), "none")
	if f.picture.NoDead {
		return nil, nil
	}
	color, err := patterns.ParseColor(text)
	if err != nil {
		return nil, fmt.Errorf("%w, nor none", err)
	}
	return &color, nil
}

func parseWidth(text string) (int, error) {
	width, err := parseSmall(text)
	if err == nil && width < 1 {
		err = errors.New("a picture is at least 1 cell across")
	}
	return width, err
}

// pictureAdvice warns of a picture that is so full that it would die at once.
func pictureAdvice(cmd *cobra.Command, file *patterns.File) []string {
	if !file.IsPicture() || file.Seeded || file.Rule.Family() != rule.LifeLike {
		return nil
	}
	const smallestPhoto, crowded = 32 * 32, 0.8
	bounds := file.Cells.Bounds()
	area := float64(bounds.Width) * float64(bounds.Height)
	const allNine = 1<<9 - 1
	if area < smallestPhoto || float64(file.Cells.Population()) < crowded*area || file.Rule.Lives(allNine, 0) {
		return nil
	}
	advice := "nearly every cell is alive, so nearly all will die at once; --density 0.35 thins the picture"
	if !cmd.Flags().Changed("color") {
		advice += ", and --color keeps its colours"
	}
	return []string{advice}
}
