package rule

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	halfNotation = `([bs]?)\s*((?:\d-?[aceijkmnopqrtwyz]*)*)\s*`
	// countsStart has the groups: states in front, label, conditions, separator,
	// label, conditions, neighbourhood, states behind, neighbourhood.
	countsStart = `^(?:g(\d+)\s*/?\s*)?` + halfNotation + `([/_\\,]?)\s*` + halfNotation +
		`([hv]?)\s*(?:(?:[/_]\s*[cg]?|g)(\d+)\s*)?([hv]?)`
)

var (
	countsPrefix   = regexp.MustCompile(countsStart)
	countsNotation = regexp.MustCompile(countsStart + `$`)
)

// countsText is a rule such as B3/S2-i34q or 345/2/4H, taken apart.
type countsText struct {
	birth, survival, states field
	neighbourhood           neighbourhood
}

func splitCounts(f field) (c countsText, ok bool) {
	groups := f.match(countsNotation)
	if groups == nil {
		return c, false
	}
	statesInFront, statesBehind := groups[1], groups[8]
	firstLabel, separator, secondLabel := groups[2].text, groups[4].text, groups[5].text
	firstHalf, secondHalf := groups[3], groups[6]
	letter := groups[7].text + groups[9].text
	c = countsText{survival: firstHalf, birth: secondHalf, states: statesBehind}
	c.neighbourhood = map[string]neighbourhood{"h": hexagonal, "v": vonNeumann}[letter]
	if statesInFront.text != "" {
		c.states = statesInFront
	}
	saysSomethingTwice := len(letter) > 1 || (statesInFront.text != "" && statesBehind.text != "") ||
		(firstLabel != "" && firstLabel == secondLabel)
	onlyFirstHalf := firstHalf.text != "" && secondHalf.text == "" && statesBehind.text == ""
	switch {
	case saysSomethingTwice, firstLabel == "" && separator == "":
		return c, false
	case separator == "" && secondLabel == "" && !onlyFirstHalf:
		return c, false // a single half must be all there is, as in B2
	case separator == "," && (firstLabel == "" || secondLabel == ""):
		return c, false // B3,6 may mean B36
	case firstLabel == "b" || secondLabel == "s":
		c.birth, c.survival = firstHalf, secondHalf
	}
	return c, true
}

func (c countsText) rule() (Rule, *Error) {
	r := Rule{neighbourhood: c.neighbourhood}
	var err *Error
	r.Birth, err = r.addConditions(c.birth, 0)
	if err != nil {
		return r, err
	}
	r.Survival, err = r.addConditions(c.survival, middle)
	if err != nil {
		return r, err
	}
	if r.form == byCounts {
		r.table = lifeTable{}
	} else {
		r.Birth, r.Survival = 0, 0
	}
	return withStates(r, c.states)
}

// addConditions enters text such as 2-a34 in the table, and returns its counts. own is the cell itself: 0
// or middle. If the letters say more than the counts do, the rule's form becomes byLetters.
func (r *Rule) addConditions(f field, own uint16) (counts uint16, err *Error) {
	var listed [9][]byte
	var inverted [9]bool
	arrangements, letters := r.neighbourhood.arrangements()
	n := 0
	for i, c := range []byte(f.text) {
		switch {
		case '0' <= c && c <= '9':
			n = int(c - '0')
			if n > r.neighbourhood.size() {
				return 0, f.from(i).malformed("has a neighbour count above %d", r.neighbourhood.size())
			}
			if counts>>n&1 == 0 && mixesMeanings(f.text, c) {
				return 0, f.from(i).malformed("gives the count %d twice, in ways that disagree: write it once", n)
			}
			counts |= 1 << n
		case r.neighbourhood == vonNeumann:
			return 0, f.from(i).unsupported("letters in the von Neumann neighbourhood")
		case c == '-':
			inverted[n] = true
		case !slices.ContainsFunc(arrangements[n], func(a arrangement) bool { return a.letter == c }):
			return 0, f.from(i).malformed("has %d%c, but %s", n, c, lettersOf(n, arrangements[n]))
		case !slices.Contains(listed[n], c):
			listed[n] = append(listed[n], c)
		}
	}
	for n, some := range listed {
		if len(some) > 0 && len(some) < len(arrangements[n]) {
			r.form = byLetters
		} else if len(some) > 0 && inverted[n] {
			counts &^= 1 << n
		}
	}
	for cells := range uint16(everyCell + 1) {
		n := bits.OnesCount16(cells)
		if cells&^r.Neighbours() != 0 || counts>>n&1 == 0 {
			continue
		}
		if listed[n] == nil || slices.Contains(listed[n], letters[cells]) != inverted[n] {
			r.table.add(cells | own)
		}
	}
	return counts, nil
}

// mixesMeanings reports whether a count stands in two of its forms: alone, with the letters to
// keep, and with those to leave out.
func mixesMeanings(conditions string, count byte) bool {
	var alone, keeping, leaving int
	for _, rest := range strings.Split(conditions, string(count))[1:] {
		switch {
		case rest == "" || ('0' <= rest[0] && rest[0] <= '9'):
			alone = 1
		case rest[0] == '-':
			leaving = 1
		default:
			keeping = 1
		}
	}
	return alone+keeping+leaving > 1
}

func lettersOf(n int, ofCount []arrangement) string {
	if len(ofCount) == 1 {
		return fmt.Sprintf("%d takes no letter", n)
	}
	var names []string
	for _, a := range ofCount {
		names = append(names, string(a.letter))
	}
	return fmt.Sprintf("the letters of %d are %s", n, strings.Join(names, ""))
}

// withStates makes r a Generations rule, unless states is empty.
func withStates(r Rule, states field) (Rule, *Error) {
	if states.text == "" {
		return r, nil
	}
	n, err := strconv.ParseUint(states.text, 10, 16)
	if err != nil || n < 2 || n > mostStates {
		return r, states.malformed("has a bad number of states: Generations has from 2 to %d", mostStates)
	}
	r.generations = uint16(n)
	return r, nil
}
