package patterns

import (
	"bufio"
	"fmt"
	"strconv"
)

// lineWidth is the longest line of runs that RLE allows.
const lineWidth = 70

// writeRLEHeader writes what comes before the cells.
func writeRLEHeader(out *bufio.Writer, p *source, withColors, withTable bool) {
	extension := fmt.Sprintf("#CXRLE Pos=%d,%d", p.bounds.X, p.bounds.Y)
	if p.Generation != 0 {
		extension += fmt.Sprintf(" Gen=%d", p.Generation)
	}
	writeLine(out, extension)
	writeHashNotes(out, p, withColors)
	if withTable {
		writeTableLines(out, p.Rule)
	}
	writeLine(out, fmt.Sprintf("x = %d, y = %d, rule = %s", p.bounds.Width, p.bounds.Height, p.Rule))
}

// rleSymbol is how RLE spells a state. Those above 24 take a prefix.
type rleSymbol struct{ prefix, letter byte }

// rleLetters is how many states the letters A to X spell.
const rleLetters = 24

func rleSymbols(states int) (symbols [256]rleSymbol) {
	if states == 2 {
		return [256]rleSymbol{{letter: 'b'}, {letter: 'o'}}
	}
	symbols[0].letter = '.'
	for i := range states - 1 {
		symbols[i+1].letter = byte('A' + i%rleLetters)
		if i >= rleLetters {
			symbols[i+1].prefix = byte('p' + i/rleLetters - 1)
		}
	}
	return symbols
}

func writeRLE(out *bufio.Writer, p *source) error {
	table := p.Rule.TableText()
	writeRLEHeader(out, p, p.Colored, table != "" && !canFollowRLE(p.Rule))
	symbols := rleSymbols(p.Rule.States())
	line := make([]byte, 0, 2*lineWidth)
	// put adds a run of n, which may be 0, and writes the line if the run does not fit in it.
	put := func(n int64, symbol rleSymbol) {
		before := len(line)
		if n > 1 {
			line = strconv.AppendInt(line, n, 10)
		}
		if n > 0 {
			if symbol.prefix != 0 {
				line = append(line, symbol.prefix)
			}
			line = append(line, symbol.letter)
		}
		if len(line) > lineWidth {
			writeLine(out, string(line[:before]))
			line = append(line[:0], line[before:]...)
		}
	}
	at := Point{p.bounds.X, p.bounds.Y}
	for r := range p.runs {
		if r.Y > at.Y {
			put(r.Y-at.Y, rleSymbol{letter: '$'})
			at = Point{p.bounds.X, r.Y}
		}
		put(r.X-at.X, symbols[0])
		put(r.length, symbols[r.state])
		at.X = r.X + r.length
	}
	put(1, rleSymbol{letter: '!'})
	writeLine(out, string(line))
	if table != "" {
		_, _ = out.WriteString("\n" + table) // as in writeLine
	}
	return nil
}
