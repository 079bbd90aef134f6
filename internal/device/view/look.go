package view

import (
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// StyleOf is DefaultStyle with a rule's own background and icons. Icons that cannot be read are left out.
func StyleOf(r rule.Rule) Style {
	style := DefaultStyle
	style.UsePalette([]patterns.Color{BackgroundOf(r, style.Background)})
	style.Icons, _ = IconsOf(r)
	return style
}

// BringsColors reports whether a rule's colours were chosen for Golly's ground or for one of its own, and so may
// not show on every background.
func BringsColors(r rule.Rule) bool { return r.Family() == rule.Table || r.Family() == rule.History }

const (
	gollyGround = 0x303030
	// leastContrast is the difference, in red, green or blue, below which a cell is hard to see.
	leastContrast = 48
)

// BackgroundOf returns the colour of a rule's empty cells. That is the usual one, unless the rule has its own,
// or brings colours that would be lost on the usual one.
func BackgroundOf(r rule.Rule, usual patterns.Color) patterns.Color {
	if !BringsColors(r) {
		return usual
	}
	empty := r.State(0)
	if empty.HasColor {
		return patterns.Color(empty.Color)
	}
	if contrastOn(r, usual) < min(leastContrast, contrastOn(r, gollyGround)) {
		return gollyGround
	}
	return usual
}

// contrastOn is that of the state whose colour is nearest to a background.
func contrastOn(r rule.Rule, background patterns.Color) int {
	lowest := 255
	for number := 1; number < r.States(); number++ {
		state, contrast := r.State(uint8(number)), 0
		for shift := 0; shift < 24; shift += 8 {
			apart := int(state.Color>>shift&0xff) - int(background>>shift&0xff)
			contrast = max(contrast, apart, -apart)
		}
		if state.HasColor {
			lowest = min(lowest, contrast)
		}
	}
	return lowest
}
