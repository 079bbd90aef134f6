// Package syntax holds the parts of the formats' grammars that both the parsers in patterns and
// the search in posted need.
package syntax

import (
	"fmt"
	"regexp"

	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/rule"
)

// The parts of an RLE header. After the sizes, Life32 adds other fields, such as skip and fps.
var (
	HeaderStart       = regexp.MustCompile(`^[xX]\s*=`)
	HeaderSizes       = regexp.MustCompile(`(?i)x\s*=\s*(-?\d+)\s*,?\s*y\s*=\s*(-?\d+)`)
	HeaderRule        = regexp.MustCompile(`(?i)rules?\s*=\s*(.*?)[\s,]*(?:,\s*[a-z]+\s*=.*)?$`)
	HeaderOtherFields = regexp.MustCompile(`(?i)^(?:[\s,]*[a-z]\w*\s*=\s*-?\d+)*[\s,]*$`)
)

var (
	// CoordinatePair is a line of Life 1.06, or the value of a note that gives a position.
	CoordinatePair = regexp.MustCompile(`^([-+]?\d+)[\s,]+([-+]?\d+)$`)
	// ApgcodeStart is the start of one of Catagolue's object names.
	ApgcodeStart = regexp.MustCompile(`^(?i)x[spq]\d+_`)
	// DblifeCommand is a line of dblife's cursor moves, which holds no cells.
	DblifeCommand = regexp.MustCompile(`^(?:\d*[hjkl])*@!$`)
)

// The symbols in the rows of plaintext, dblife and Life 1.05.
const (
	ClassicLive    = "Oo*"
	ClassicSymbols = ".0123456789" + ClassicLive
)

// MostCommentBytes bounds the memory that a pattern's comments take, as CommentCost counts it.
const MostCommentBytes = 4 << 20

// MostTableBytes bounds the rule tables that a pattern file carries.
const MostTableBytes = 64 << 20

// CommentCost includes the 16 bytes that even an empty string takes.
func CommentCost(text string) int { return len(text) + 16 }

// BadHeader returns the error for a damaged RLE header.
func BadHeader(header []byte) error {
	return fmt.Errorf("the header %q is not of the form x = 3, y = 3, rule = B3/S23", lines.Excerpt(header))
}

var nameAndRule = regexp.MustCompile(`^([^()]+)\(([^()]+)\)$`)

// SingleRule shortens text such as "HighLife (B36/S23)" to one rule, if both parts say the same.
func SingleRule(text string) string {
	if m := nameAndRule.FindStringSubmatch(text); m != nil {
		first, errFirst := rule.Parse(m[1])
		second, errSecond := rule.Parse(m[2])
		if errFirst == nil && errSecond == nil && first == second {
			return first.String()
		}
	}
	return text
}
