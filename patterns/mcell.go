package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns/internal/lines"
)

// mcellHeader is the settings of an MCell file.
type mcellHeader struct {
	game, board    string
	table          string // the #RULE lines of a Rules table, joined
	namesGollyRule bool
	gameLine       int
	wraps          bool
}

const mcellSymbols = "#.$0123456789ABCDEFGHIJKLMNOPQRSTUVWX"

// readMCell reads lines that each start with a key. The #L lines hold the runs of RLE.
func (r *reader) readMCell() error {
	var header mcellHeader
	var body *runDecoder
	for r.Next() && !r.Fence {
		isOtherText := len(r.Text) > 0 && !r.IsNote()
		if body != nil && (lines.HasPrefixFold(r.Text, "#MCell") || (isOtherText && r.endsAtProse(mcellSymbols))) {
			r.Hold(0)
			break
		}
		key, value := cutAtSpace(string(r.Text))
		key, value = strings.ToUpper(key), strings.TrimSpace(value)
		switch {
		case key == "#L":
			if body == nil {
				if err := r.settleMCellRule(header); err != nil {
					return err
				}
				body = &runDecoder{reader: r}
			}
			if err := body.read(r.asRLE(lines.Plain([]byte(value)))); err != nil {
				return r.errorHere(err)
			}
		case key == "#D":
			r.AddComment(value)
		case key != "" && key[0] != '#':
			return r.errorHere(fmt.Errorf("%q is not an MCell line, which starts with #", lines.Excerpt(r.Text)))
		case body != nil && (key == "#GAME" || key == "#RULE" || key == "#BOARD" || key == "#WRAP"):
			return r.errorHere(fmt.Errorf("%s must come before the #L lines", key))
		case key == "#GAME":
			header.game, header.gameLine = value, r.Number
		case key == "#GOLLY":
			header.namesGollyRule = true
			r.setRule(value)
		case key == "#RULE" && !header.namesGollyRule:
			header.table = upTo(header.table+value, longestComment)
			r.setRule(value)
		case key == "#BOARD":
			header.board = strings.Replace(strings.ToLower(value), "x", ",", 1)
		case key == "#WRAP":
			header.wraps = value == "1"
		}
	}
	if body == nil || body.count > 0 {
		return r.errorHere(errors.New("the file ends before its #L lines do: it is truncated"))
	}
	err := r.flush()
	if header.board != "" {
		r.centreOnBoard()
	}
	return err
}

// asRLE respells the states above 24, whose first letters in MCell are a to j.
func (r *reader) asRLE(text []byte) []byte {
	for i, c := range text {
		if c >= 'a' && c <= 'j' && r.Rule.States() > rleLetters+1 {
			text[i] = c - 'a' + 'p'
		}
	}
	return text
}

// centreOnBoard leaves an odd margin's extra cell at the left and the top, as Golly does.
func (r *reader) centreOnBoard() {
	bounds := r.placingBounds()
	board := Centered(r.fileWorld.Width, r.fileWorld.Height)
	x, y := board.X+(board.Width+1-bounds.Width)/2, board.Y+(board.Height+1-bounds.Height)/2
	r.Cells = r.Cells.Translated(x-bounds.X, y-bounds.Y)
}

func (r *reader) settleMCellRule(header mcellHeader) error {
	game := strings.ToLower(header.game)
	isKnown := header.namesGollyRule || slices.Contains([]string{"", "life", "generations", "larger than life"}, game)
	if !isKnown && game == "rules table" && isWireWorld(header.table) {
		r.ruleText, isKnown = "WireWorld", true
	}
	if override, _ := splitRule(r.options.Rule); override == "" && !isKnown {
		return lines.ErrorAt(header.gameLine, unsupportedGame(lines.Excerpt(header.game)))
	}
	if header.board != "" && header.wraps {
		r.ruleText += ":T" + header.board
	} else if header.board != "" {
		r.ruleText += ":P" + header.board
	}
	return r.settleRule()
}

// mcellWireWorld is a Rules table. After the neighbourhood and two flags, it has a row for each state, with
// the next state for each count of neighbours in state 1 from 0 to 9.
const mcellWireWorld = "1,0,0," +
	"0,0,0,0,0,0,0,0,0,0," + "2,2,2,2,2,2,2,2,2,0," + "3,3,3,3,3,3,3,3,3,0," + "3,1,1,3,3,3,3,3,3"

// isWireWorld allows for the zeros that MCell may leave off the end.
func isWireWorld(table string) bool {
	return strings.TrimRight(strings.ReplaceAll(table, " ", ""), ",0") == mcellWireWorld
}

// unsupportedGame is the name of an MCell rule family that lifegl does not run.
type unsupportedGame string

func (g unsupportedGame) Error() string {
	return fmt.Sprintf("the rule is of MCell's %s family, which is not supported", string(g))
}

func (unsupportedGame) Is(target error) bool {
	return target == errors.ErrUnsupported || target == remedy.OtherRule
}
