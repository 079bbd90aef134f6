package rule

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/lifegl/lifegl/internal/base/remedy"
)

// Error describes rule text that is malformed or belongs to a family that
// lifegl does not run. The second kind matches errors.ErrUnsupported.
type Error struct {
	Text   string // the whole rule text
	Offset int    // the byte of Text at which the trouble starts

	reason      string
	unsupported bool
	unknownName bool
}

func (e *Error) Error() string {
	text := strings.TrimSpace(e.Text)
	const longest = 80
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return fmt.Sprintf("rule %q %s", text, e.reason)
}

// Is reports whether target is errors.ErrUnsupported and the rule is of that kind.
func (e *Error) Is(target error) bool {
	return (e.unsupported && target == errors.ErrUnsupported) || (e.unknownName && target == remedy.ListRules)
}

// Parse reads a rule in Golly's notation, in any letter case: B3/S23, 23/3,
// B2-a/S12, B2o/S34H, 345/2/4, W110, a MAP rule, a name such as HighLife or WireWorld,
// LifeHistory, R5,C0,M1,S34..58,B34..45,NM, R2,C2,S5-6,8,B6,
// Tri/p01=0.01/n12=0.4/wx=1/V or a preset with overrides, each with an optional
// world suffix. Errors are of type *Error. Whether the rule can run in its world
// is for Validate to say. Tables.Override also finds the rules that are in files.
func Parse(text string) (Rule, error) {
	if body, _, _ := newField(text).cut(":"); body.text == "" {
		return Rule{}, body.malformed("is empty: write one such as B3/S23")
	}
	return Rule{}.Override(text, false)
}

// otherFamilies tells the rules of other simulators by their notation.
var otherFamilies = []struct {
	name     string
	notation *regexp.Regexp
}{
	{"Catagolue's notation of the Larger than Life family", regexp.MustCompile(`^(g\d+)?r\d+b[\da-f]+(t\d+)?s[\da-f]`)},
	{"the Super family", regexp.MustCompile(`^(life|[bs\d][-\w]*/[-\w]*)?super$`)},
	{"the Investigator family", regexp.MustCompile(`^(life|state|[bs\d][-\w]*/[-\w]*)?investigator$`)},
	{"the BSFKL family", regexp.MustCompile(`^b\d*/?s\d*/?f\d*/?k\d*/?l\d*[hv]?$`)},
	{"the deficient family", regexp.MustCompile(`^b[-\w]*/s[-\w]*/d[01]?[hv]?$`)},
	{"the extended Generations family", regexp.MustCompile(`^[bs]?[-\w]*/[-\w]*/[dg]?\d+(-\d+)+[hv]?$`)},
	{"a grid of three dimensions", regexp.MustCompile(`^3d[\d,.]*/[\d,.]*[fcehm]?$`)},
	{"the Margolus neighbourhood", regexp.MustCompile(`^m(s,d)?\d+([,;]\d+){15}$`)},
	{"a triangular grid", regexp.MustCompile(`^b[\dxyz]*/?s[\dxyz]*(/[cg]?\d+)?l[eiorvb]?$`)},
	{"alternation of two rules", regexp.MustCompile(`^[-\w/]+\|[-\w/]+$`)},
}

var (
	mapLike  = regexp.MustCompile(`^map[a-z\d+/=]{6,}$`)
	nameLike = regexp.MustCompile(`^([ac-rt-z]|[bs][a-z]|\d[-\d ]*[a-z]{3})[-\w+.'’&! ]*$`)
)

func parseBody(f field) (Rule, *Error) {
	if counts, ok := splitCounts(f); ok {
		return counts.rule()
	}
	if r, isHistory, err := parseHistory(f); isHistory {
		return r, err
	}
	switch {
	case wolframNotation.MatchString(f.text):
		return parseWolfram(f)
	case rangedStart.MatchString(f.text):
		return parseRanged(f)
	case evansNotation.MatchString(f.text):
		return parseEvans(f)
	}
	parts := f.split("/")
	if parts[0].text == "tri" {
		return withChances(Rule{ThreeState: true}, parts[1:])
	}
	if preset, ok := FindPreset(parts[0].text); ok {
		if !preset.Rule.ThreeState && len(parts) > 1 {
			return Rule{}, parts[1].malformed("has text after the name %s", preset.Name)
		}
		return withChances(preset.Rule, parts[1:])
	}
	if r, ok := findName(f.text); ok {
		return r, nil
	}
	if mapLike.MatchString(f.text) {
		return parseMap(f)
	}
	for _, family := range otherFamilies {
		if family.notation.MatchString(f.text) {
			return Rule{}, f.unsupported(family.name)
		}
	}
	if nameLike.MatchString(parts[0].text) && (len(parts) == 1 || strings.Contains(f.text, "=")) {
		reason := "is an unknown rule name"
		if name := nearestName(parts[0].text); name != "" {
			reason += " (did you mean " + name + "?)"
		}
		if f.text == "nobili32" || f.text == "hutton32" {
			reason = "is not built in, and needs a table file"
		}
		return Rule{}, &Error{Text: f.whole, Offset: f.offset, reason: reason, unsupported: true, unknownName: true}
	}
	trouble := f.from(len(countsPrefix.FindString(f.text)))
	return Rule{}, trouble.malformed("is malformed: write birth and survival counts as in B3/S23")
}
