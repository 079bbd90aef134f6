package patterns

import (
	"bufio"
	"fmt"
	"strconv"
)

// writeRLEHeader writes everything but the cells.
func writeRLEHeader(out *bufio.Writer, p *source, withColors bool) {
	bounds := p.bounds
	extension := fmt.Sprintf("#CXRLE Pos=%d,%d", bounds.X, bounds.Y)
	if p.Generation != 0 {
		extension += fmt.Sprintf(" Gen=%d", p.Generation)
	}
	writeLine(out, extension)
	writeNotes(out, p, "#N ", "#O ", "#C ")
	writeSeed(out, p)
	if withColors {
		writeColors(out, p)
	}
	writeLine(out, fmt.Sprintf("x = %d, y = %d, rule = %s", bounds.Width, bounds.Height, p.Rule))
}

func writeRLE(out *bufio.Writer, p *source) error {
	bounds := p.bounds
	writeRLEHeader(out, p, true)
	symbols := "bo"
	if p.Rule.ThreeState {
		symbols = ".AB"
	}
	line := make([]byte, 0, 2*lineWidth)
	put := func(n int64, symbol byte) {
		before := len(line)
		if n > 1 {
			line = strconv.AppendInt(line, n, 10)
		}
		if n > 0 {
			line = append(line, symbol)
		}
		if len(line) > lineWidth {
			writeLine(out, string(line[:before]))
			line = append(line[:0], line[before:]...)
		}
	}
	at := Point{bounds.X, bounds.Y}
	for r := range p.runs() {
		if r.Y > at.Y {
			put(r.Y-at.Y, '$')
			at = Point{bounds.X, r.Y}
		}
		put(r.X-at.X, symbols[0])
		put(r.length, symbols[r.state])
		at.X = r.X + r.length
	}
	put(1, '!')
	writeLine(out, string(line))
	return nil
}
