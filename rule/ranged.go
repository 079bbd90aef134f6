package rule

// This file reads and prints Larger than Life, in MCell's notation, in Kellie Evans's and as HROT.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/figures"
)

const longestRange = 500

const spanList = `((?:[\d.\s-]*,)*?[\d.\s-]*)`

var (
	rangedStart    = regexp.MustCompile(`^r\d+\s*,`)
	rangedNotation = regexp.MustCompile(`^r(\d+)\s*,\s*c(\d+)\s*,\s*(?:m([01])\s*,\s*)?s` + spanList + `,\s*b` +
		spanList + `(?:,\s*n(.+))?$`)
	evansNotation = regexp.MustCompile(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
	spanNotation  = regexp.MustCompile(`^(\d+)(?:\s*(?:-|\.\.)\s*(\d+))?$`)
)

// shapes say whether a cell is in a neighbourhood of range r, by the letter after N.
var shapes = map[string]func(x, y, r int) bool{
	"m": func(_, _, _ int) bool { return true },
	"n": func(x, y, r int) bool { return x+y <= r },
	"c": func(x, y, r int) bool { return x*x+y*y <= r*r+r },
	"2": func(x, y, r int) bool { return x*x+y*y <= r*r },
}

var otherShapes = map[byte]string{
	'+': "cross", 'x': "saltire", '*': "star", '#': "hash", 'b': "checkerboard", 'd': "aligned checkerboard",
	'h': "hexagonal", '3': "tripod", 'a': "asterisk", 'l': "triangular", 'g': "Gaussian", 'w': "weighted",
	'@': "custom",
}

func parseEvans(f field) (Rule, *Error) {
	n := evansNotation.FindStringSubmatch(f.text)
	r, err := parseRanged(newField(fmt.Sprintf("R%s,C0,M1,S%s..%s,B%s..%s,NM", n[1], n[4], n[5], n[2], n[3])))
	if err != nil {
		err.Text, err.Offset = f.whole, f.offset
	}
	return r, err
}

func parseRanged(f field) (Rule, *Error) {
	groups := f.match(rangedNotation)
	if groups == nil {
		return Rule{}, f.malformed("is no Larger than Life rule: write it as R5,C0,M1,S34..58,B34..45,NM, " +
			"or as R2,C2,S5-6,8,B6,10,NN")
	}
	radius, _ := strconv.Atoi(groups[1].text) // one that overflows becomes the largest
	states, _ := strconv.Atoi(groups[2].text)
	letter := cmp.Or(groups[6].text, "m")
	switch {
	case radius < 1 || radius > longestRange:
		return Rule{}, groups[1].malformed("has a range that is not from 1 to %d", longestRange)
	case states > mostStates:
		return Rule{}, groups[2].malformed("has more than %d states", mostStates)
	case shapes[letter] == nil:
		name := cmp.Or(otherShapes[letter[0]], strconv.Quote(letter[:1]))
		return Rule{}, groups[6].unsupported("the " + name + " neighbourhood of the Larger than Life family")
	}
	ranged := &automaton.Ranged{
		States: max(states, 2), Reaches: reachesOf(shapes[letter], radius), CountsMiddle: groups[3].text == "1",
	}
	most := ranged.Size()
	if !ranged.CountsMiddle {
		most--
	}
	var errSurvival, errBirth *Error
	ranged.Survival, errSurvival = parseSpans(groups[4], most)
	ranged.Birth, errBirth = parseSpans(groups[5], most)
	if err := cmp.Or(errSurvival, errBirth); err != nil {
		return Rule{}, err
	}
	inMCell := groups[3].text != ""
	if inMCell && (len(ranged.Survival) != 1 || len(ranged.Birth) != 1) {
		return Rule{}, groups[3].malformed("has an M, and so needs one span for S and one for B, as in S34..58")
	}
	text := rangedText(ranged, letter, inMCell)
	d := &automaton.Definition{Family: string(LargerThanLife), Text: text, Ranged: ranged}
	for state := range ranged.States {
		d.States = append(d.States, automaton.State(agingState(uint8(state), ranged.States-1)))
	}
	return Define(sharedDefinition(d.Text, d)), nil
}

func reachesOf(holds func(x, y, r int) bool, radius int) []int {
	reaches, x := make([]int, 2*radius+1), radius
	for y := range radius + 1 {
		for !holds(x, y, radius) {
			x--
		}
		reaches[radius-y], reaches[radius+y] = x, x
	}
	return reaches
}

// parseSpans sorts the spans, and joins those that touch.
func parseSpans(f field, most int) (joined []automaton.Span, err *Error) {
	var spans []automaton.Span
	for _, item := range f.split(",") {
		if item.text == "" {
			continue
		}
		m := spanNotation.FindStringSubmatch(item.text)
		if m == nil {
			return nil, item.malformed("has %q where a count or a span should be, such as 6 or 5-8", item.text)
		}
		var span automaton.Span
		span.Least, _ = strconv.Atoi(m[1])
		span.Most, _ = strconv.Atoi(cmp.Or(m[2], m[1]))
		switch {
		case span.Least > span.Most:
			return nil, item.malformed("has the span %s, which ends before it begins", item.text)
		case span.Most > most:
			return nil, item.malformed("has a neighbour count above %d", most)
		}
		spans = append(spans, span)
	}
	slices.SortFunc(spans, func(a, b automaton.Span) int { return cmp.Compare(a.Least, b.Least) })
	for _, span := range spans {
		if last := len(joined) - 1; last >= 0 && span.Least <= joined[last].Most+1 {
			joined[last].Most = max(joined[last].Most, span.Most)
		} else {
			joined = append(joined, span)
		}
	}
	return joined, nil
}

func rangedText(r *automaton.Ranged, letter string, inMCell bool) string {
	shape := ",N" + strings.ToUpper(letter)
	if !inMCell {
		const format = "R%d,C%d,S%s,B%s%s"
		shape = strings.TrimSuffix(shape, ",NM")
		return fmt.Sprintf(format, r.Range(), r.States, spansText(r.Survival), spansText(r.Birth), shape)
	}
	states, middle, s, b := r.States, 0, r.Survival[0], r.Birth[0]
	if states == 2 {
		states = 0
	}
	if r.CountsMiddle {
		middle = 1
	}
	const format = "R%d,C%d,M%d,S%d..%d,B%d..%d%s"
	return fmt.Sprintf(format, r.Range(), states, middle, s.Least, s.Most, b.Least, b.Most, shape)
}

func spansText(spans []automaton.Span) string {
	texts := make([]string, len(spans))
	for i, span := range spans {
		texts[i] = strconv.Itoa(span.Least)
		if span.Most > span.Least {
			texts[i] += "-" + strconv.Itoa(span.Most)
		}
	}
	return strings.Join(texts, ",")
}

func (r Rule) checkWorldOfRanged() error {
	if r.Family() == LargerThanLife && (r.World.Shape > Box || r.World.Shift != 0) {
		return errors.New("a twisted or shifted world in the Larger than Life family")
	}
	return nil
}

// worldForRange widens a world to twice the range, as Golly does.
func (r Rule) worldForRange() World {
	w := r.World
	if r.Family() == LargerThanLife && w.Shape != Plane {
		least := 2 * int64(r.Range())
		w.Width, w.Height = max(w.Width, least), max(w.Height, least)
	}
	return w
}

func (r Rule) explainRanged(state uint8) Explanation {
	ranged := r.definition.Ranged
	verb, spans, cells := "is born", ranged.Birth, ranged.Size()-1
	if state == 1 {
		verb, spans = "survives", ranged.Survival
	}
	around := "the " + figures.Grouped(int64(cells)) + " cells around it"
	if state == 1 && ranged.CountsMiddle {
		around += " and itself"
	}
	fate := fmt.Sprintf("It %s if %s of %s are alive.", verb, spansText(spans), around)
	if len(spans) == 0 {
		fate = "No such cell " + verb + " under this rule."
	}
	return Explanation{Cell: r.StateName(state), Fate: fate}
}
