package view

// This file reads a table's @ICONS section, which has bitmaps in Golly's subset of XPM, or the name of a shape.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// bitmap is a column of square icons, the first of which is for state 1.
type bitmap struct {
	side   int
	pixels []uint32
	grey   bool
}

// parseIcons returns nil for a section without icons. A named shape is dropped on hexagons, which are one already.
func parseIcons(section string, hexagonal bool) (iconSet, error) {
	var blocks [][]string // the strings after each XPM line
	for line := range strings.Lines(section) {
		line = strings.TrimSpace(line)
		named, isName := namedIcons[line]
		switch {
		case isName && hexagonal:
			return nil, nil
		case isName:
			return named, nil
		case line == "XPM":
			blocks = append(blocks, nil)
		case strings.HasPrefix(line, `"`) && len(blocks) > 0:
			text, _, _ := strings.Cut(line[1:], `"`)
			blocks[len(blocks)-1] = append(blocks[len(blocks)-1], text)
		}
	}
	var bitmaps []bitmap
	for i, block := range blocks {
		b, err := parseXPM(block)
		if err != nil {
			return nil, fmt.Errorf("XPM %d of @ICONS: %w", i+1, err)
		}
		if b.pixels != nil {
			bitmaps = append(bitmaps, b)
		}
	}
	if bitmaps == nil {
		return nil, nil
	}
	slices.SortStableFunc(bitmaps, func(a, b bitmap) int { return cmp.Compare(a.side, b.side) })
	return func(state uint8, side int) icon {
		for _, b := range bitmaps {
			if b.side+1 >= side { // A cell without grid lines has one pixel more.
				return b.icon(state)
			}
		}
		return bitmaps[len(bitmaps)-1].icon(state)
	}, nil
}

// parseXPM returns no pixels for a size that Golly passes over.
func parseXPM(lines []string) (b bitmap, err error) {
	if len(lines) == 0 {
		return b, errors.New("it is empty")
	}
	var height, colors, letters int
	_, err = fmt.Sscan(lines[0], &b.side, &height, &colors, &letters)
	switch {
	case err != nil || min(b.side, height, colors, letters) < 1:
		return b, fmt.Errorf("%.40q is not a width, a height, a number of colours and the letters a pixel", lines[0])
	case b.side != 7 && b.side != 15 && b.side != 31:
		return b, nil
	case height%b.side != 0:
		return b, fmt.Errorf("its height of %d is no multiple of its width", height)
	case letters > 2:
		return b, fmt.Errorf("a pixel has 1 or 2 letters, and not %d", letters)
	case colors >= len(lines) || height >= len(lines)-colors:
		return b, fmt.Errorf("it ends before its %d colours and %d rows do", colors, height)
	}
	palette, err := parseXPMColors(lines[1:][:colors], letters)
	if err != nil {
		return b, err
	}
	b.grey = true
	for _, rgb := range palette {
		b.grey = b.grey && rgb == rgb&0xff*0x010101
	}
	for y, row := range lines[1+colors:][:height] {
		if len(row) != b.side*letters {
			return b, fmt.Errorf("row %d has %d letters, and not %d", y+1, len(row), b.side*letters)
		}
		for x := 0; x < len(row); x += letters {
			rgb, known := palette[row[x:x+letters]]
			if !known {
				return b, fmt.Errorf("row %d has %q, which is none of its colours", y+1, row[x:x+letters])
			}
			b.pixels = append(b.pixels, rgb)
		}
	}
	return b, nil
}

// parseXPMColors reads lines such as "A c #FF8000". A channel may have four digits, and None is clear, as black is.
func parseXPMColors(lines []string, letters int) (map[string]uint32, error) {
	palette := map[string]uint32{}
	for _, line := range lines {
		key := line[:min(letters, len(line))]
		words := strings.Fields(line[len(key):])
		digits := ""
		if len(words) >= 2 && words[0] == "c" {
			digits = strings.TrimPrefix(words[1], "#")
		}
		if strings.EqualFold(digits, "none") {
			digits = "000000"
		}
		if len(digits) == 12 {
			digits = digits[0:2] + digits[4:6] + digits[8:10]
		}
		rgb, err := strconv.ParseUint(digits, 16, 24)
		if err != nil || len(digits) != 6 {
			return nil, fmt.Errorf(`%.40q is not a colour such as "A c #FF8000"`, line)
		}
		palette[key] = uint32(rgb)
	}
	return palette, nil
}

// icon gives the last icon to the states that have none. In a grey one, brightness is the opacity of the
// state's colour. In any other, only black is clear.
func (b bitmap) icon(state uint8) icon {
	size := b.side * b.side
	pixels := b.pixels[min(int(state-1)*size, len(b.pixels)-size):]
	return func(x, y float64, color uint32) uint32 {
		rgb := pixels[int(y*float64(b.side))*b.side+int(x*float64(b.side))]
		switch {
		case b.grey:
			return rgb<<24 | color
		case rgb == 0:
			return 0
		}
		return opaque | rgb
	}
}
