package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/rule"
)

// The names that can be varied, beside the chances.
const (
	Density  = "density"
	RedShare = "red-share"
	Rule     = "rule"
	windX    = "wx"
	windY    = "wy"
)

var chanceName = regexp.MustCompile(`^[pn](0[12]|1[02]|2[01])$`)

func isWind(name string) bool { return name == windX || name == windY }

// isOfRule reports whether a name is that of a number in the three-state rule's text.
func isOfRule(name string) bool { return isWind(name) || chanceName.MatchString(name) }

func isAxis(name string) bool {
	return name == Density || name == RedShare || name == Rule || isOfRule(name)
}

// boundsOf returns the least and the greatest value of an axis of numbers.
func boundsOf(name string) (least, most float64) {
	if isWind(name) {
		return -rule.StrongestWind, rule.StrongestWind
	}
	return 0, 1
}

// Axis is a name, and the values that it takes: a list, or a range.
type Axis struct {
	Name string

	list []string
	// A range is exact, so that three steps of 0.01 are 0.03.
	from, step *big.Rat
	count      *big.Int
}

// ParseAxis reads NAME=FROM:TO:STEP, NAME=A,B,C or rule=A;B;C.
func ParseAxis(text string) (Axis, error) {
	name, values, found := strings.Cut(text, "=")
	a := Axis{Name: strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-")}
	var err error
	switch {
	case !found || strings.TrimSpace(values) == "":
		return a, errors.New("give a name and its values, as in density=0:1:0.05 or n01=0.1,0.2")
	case a.Name == "seed" || a.Name == "seeds":
		return a, errors.New("seeds are a range of their own, and every point runs with each")
	case a.Name == Rule:
		err = a.parseList(values, ";", ruleLabel)
	case !isAxis(a.Name):
		return a, fmt.Errorf("%q is not density, red-share, rule, wx, wy, or a chance such as n01 or p20", name)
	case strings.Contains(values, ":"):
		err = a.parseRange(values)
	default:
		err = a.parseList(values, ",", a.numberLabel)
	}
	return a, err
}

func (a *Axis) parseList(text, separator string, label func(string) (string, error)) error {
	seen := map[string]bool{}
	for item := range strings.SplitSeq(strings.TrimRight(text, separator+" \t\r\n"), separator) {
		value, err := label(strings.TrimSpace(item))
		if err != nil {
			return err
		}
		if seen[value] {
			return fmt.Errorf("%s is in the list twice", value)
		}
		seen[value] = true
		a.list = append(a.list, value)
	}
	a.count = big.NewInt(int64(len(a.list)))
	return nil
}

// hasOwnCommas tells Larger than Life, whose text is a list.
var hasOwnCommas = regexp.MustCompile(`(?i)^r\d+,`)

var tableFile = regexp.MustCompile(`(?i)\.(rule|table|tree)\s*(:[^:/\\]*)?$`)

// NamesTableFile reports whether a rule's text is the path of a table, with or without a world.
func NamesTableFile(text string) bool { return tableFile.MatchString(text) }

// ruleLabel keeps a rule as it was typed, since a preset's name also brings its starting cells. It looks for no
// table: the start may bring that, and a merge needs none.
func ruleLabel(text string) (string, error) {
	if text == "" {
		return "", errors.New("the list has an empty rule")
	}
	if NamesTableFile(text) {
		return text, nil
	}
	_, err := rule.Life().Override(text, false)
	mayBeTable := errors.Is(err, remedy.ListRules) && !spelledDate.MatchString(text)
	if err != nil && !mayBeTable {
		if body, _, _ := strings.Cut(text, ":"); strings.Contains(body, ",") && !hasOwnCommas.MatchString(body) {
			err = fmt.Errorf("%w; rules are separated by ;", err)
		}
		return "", err
	}
	// Names may be typed with punctuation, which a spreadsheet would take for a formula.
	return strings.TrimLeft(strings.Join(strings.FieldsFunc(text, unicode.IsSpace), " "), "=+-@ "), nil
}

func (a *Axis) parseNumber(text string) (float64, error) {
	v, err := figures.ParseFloat(text)
	if least, most := boundsOf(a.Name); err == nil && (v < least || v > most) {
		err = fmt.Errorf("%s=%s is not between %v and %v", a.Name, strings.TrimSpace(text), least, most)
	}
	return v + 0, err // -0 becomes 0
}

func (a *Axis) numberLabel(text string) (string, error) {
	v, err := a.parseNumber(text)
	return decimal(v), err
}

func (a *Axis) parseRange(text string) error {
	parts := strings.Split(text, ":")
	if len(parts) != 3 {
		return fmt.Errorf("%q is not a range such as 0:1:0.05, which is FROM:TO:STEP", text)
	}
	from, errFrom := a.parseNumber(parts[0])
	to, errTo := a.parseNumber(parts[1])
	step, errStep := figures.ParseFloat(parts[2])
	if err := cmp.Or(errFrom, errTo, errStep); err != nil {
		return err
	}
	switch {
	case step == 0 || math.IsInf(step, 0) || (step < 0 && from < to):
		return fmt.Errorf("steps of %s never lead from %s to %s",
			strings.TrimSpace(parts[2]), decimal(from), decimal(to))
	case from != to && math.Abs(step) > 1.000001*math.Abs(to-from):
		return fmt.Errorf("a step of %s is longer than the way from %s to %s; a range is FROM:TO:STEP",
			decimal(step), decimal(from), decimal(to))
	}
	a.from = exact(from)
	a.step = exact(math.Copysign(step, to-from))
	steps := new(big.Rat).Sub(exact(to), a.from)
	steps.Quo(steps, a.step)
	a.count = new(big.Int).Quo(steps.Num(), steps.Denom())
	a.count.Add(a.count, big.NewInt(1))
	return nil
}

// exact is the decimal number that was typed, and not the nearest float64.
func exact(v float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(v, 'e', -1, 64)) // v is finite
	return r
}

// Len counts the values of an axis that Plan has accepted.
func (a *Axis) Len() int64 { return a.count.Int64() }

// Label is the ith value, as it stands in a row.
func (a *Axis) Label(i int64) string {
	if a.list != nil {
		return a.list[i]
	}
	offset := new(big.Rat).Mul(big.NewRat(i, 1), a.step)
	v, _ := new(big.Rat).Add(a.from, offset).Float64()
	return decimal(v)
}

// highest is the largest value of an axis of numbers.
func (a *Axis) highest() float64 {
	if a.list != nil {
		return number(slices.MaxFunc(a.list, compareNumbers))
	}
	return max(number(a.Label(0)), number(a.Label(a.Len()-1)))
}

func compareNumbers(a, b string) int { return cmp.Compare(number(a), number(b)) }

// fingerprint is the text that stands for the axis in the name of a search. It must never change.
func (a *Axis) fingerprint() string {
	if a.list != nil {
		return a.Name + "=" + strings.Join(a.list, ";")
	}
	return fmt.Sprintf("%s=%s+%s*%s", a.Name, a.from, a.step, a.count)
}
