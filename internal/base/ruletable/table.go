package ruletable

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// neighbourhood is the cells that a transition lists after the cell itself, and the symmetries that they can have.
type neighbourhood struct {
	ring       []image.Point
	symmetries []string
}

func (n neighbourhood) is(ring []image.Point) bool { return slices.Equal(n.ring, ring) }

var neighbourhoods = map[string]neighbourhood{
	"vonneumann": {
		[]image.Point{north, east, south, west},
		[]string{"none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"},
	},
	"moore": {
		[]image.Point{north, northEast, east, southEast, south, southWest, west, northWest},
		[]string{"none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"},
	},
	"hexagonal": {
		[]image.Point{north, east, southEast, south, west, northWest},
		[]string{"none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"},
	},
	"onedimensional": {[]image.Point{west, east}, []string{"none", "reflect", "permute"}},
}

// tableReader reads a line at a time, and hands each transition to the builder.
type tableReader struct {
	neighbourhood
	states   int
	symmetry string
	// lastSymmetry is that of the last line that names one. Golly applies it to all the transitions.
	lastSymmetry string
	variables    map[string][]uint8
	builder      *builder
}

func readTable(s section) (*automaton.Tree, error) {
	r := tableReader{variables: map[string][]uint8{}}
	for _, line := range s.lines() {
		if key, value := settingIn(line); key == "symmetries" {
			r.lastSymmetry = value
		}
	}
	last := max(s.line, 1)
	for number, line := range s.lines() {
		if err := r.readLine(line); err != nil {
			return nil, errorAt(number, err)
		}
		last = number
	}
	if err := r.begin(); err != nil {
		return nil, errorAt(last, err)
	}
	tree, err := r.builder.tree(append([]image.Point{centre}, r.ring...))
	return tree, errorAt(last, err)
}

var (
	settingLine    = regexp.MustCompile(`^(?i)(n_states|neighbou?rhood|symmetries)\s*[:=]\s*(\S*)`)
	stateAndRemark = regexp.MustCompile(`^(\d+)[;/(]`)
	variableLine   = regexp.MustCompile(`^var\s+([^\s={]+)\s*=?\s*\{?([^}]*)`)
)

func settingIn(line string) (key, value string) {
	if m := settingLine.FindStringSubmatch(line); m != nil {
		return strings.ToLower(m[1]), m[2]
	}
	return "", ""
}

func (r *tableReader) readLine(line string) error {
	if key, value := settingIn(line); key != "" {
		return r.set(key, value)
	}
	if err := r.begin(); err != nil {
		return err
	}
	if m := variableLine.FindStringSubmatch(line); m != nil {
		return r.define(m[1], itemsOf(m[2]))
	}
	items := itemsOf(line)
	if r.states <= 10 && len(items) > 0 && !strings.Contains(line, ",") && len(items) <= len(r.ring)+1 {
		items = strings.Split(items[0], "")
	}
	return r.readTransition(items)
}

func itemsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (r *tableReader) set(key, value string) (err error) {
	switch {
	case key == "symmetries":
		r.symmetry = value
	case r.builder != nil && (value == strconv.Itoa(r.states) || neighbourhoods[strings.ToLower(value)].is(r.ring)):
		// It only repeats itself.
	case r.builder != nil:
		return fmt.Errorf("%s cannot change after a variable or a transition", key)
	case key == "n_states":
		r.states, err = statesIn(value)
	default:
		r.neighbourhood = neighbourhoods[strings.ToLower(value)]
		if r.ring == nil {
			const format = "the neighborhood %q is not supported: use vonNeumann, Moore, hexagonal or oneDimensional"
			return fmt.Errorf(format, excerpt(value))
		}
	}
	if r.symmetry != "" && r.ring != nil && !slices.Contains(r.symmetries, r.symmetry) {
		const format = "%q is no symmetry of this neighborhood: use %s"
		return fmt.Errorf(format, excerpt(r.symmetry), strings.Join(r.symmetries, ", "))
	}
	return err
}

func (r *tableReader) begin() error {
	if r.states == 0 || r.ring == nil || r.symmetry == "" {
		return errors.New("a table begins with its n_states, neighborhood and symmetries, as in n_states:4")
	}
	if slices.Contains(r.symmetries, r.lastSymmetry) { // else its line will be refused
		r.symmetry = r.lastSymmetry
	}
	if r.builder == nil {
		r.builder = newBuilder(r.states, 1+len(r.ring))
	}
	return nil
}

// statesOf returns the states that a variable or a number stands for.
func (r *tableReader) statesOf(item string) ([]uint8, error) {
	if states, isVariable := r.variables[item]; isVariable {
		return states, nil
	}
	n, err := strconv.ParseUint(item, 10, 64)
	if err != nil {
		return nil, fmt.Errorf("%q is neither a state nor a variable that has been defined", excerpt(item))
	}
	if n >= uint64(r.states) {
		return nil, fmt.Errorf("there is no state %d: the last is %d", n, r.states-1)
	}
	return []uint8{uint8(n)}, nil
}

func (r *tableReader) define(name string, items []string) error {
	var states []uint8
	var listed stateSet
	for _, item := range items {
		some, err := r.statesOf(item)
		if err != nil {
			return err
		}
		for _, state := range some {
			if !listed.has(state) {
				states = append(states, state)
			}
			listed.add(state)
		}
	}
	if len(states) == 0 {
		return fmt.Errorf("the variable %q has no states: write it as in var a={0,1,2}", excerpt(name))
	}
	r.variables[name] = states
	return nil
}

// readTransition expands the variables that occur twice, of which the first in the alphabet varies fastest.
func (r *tableReader) readTransition(items []string) error {
	wanted := len(r.ring) + 2
	if len(items) < wanted {
		return fmt.Errorf("a transition here has %d inputs and a result, and this has %d items", wanted-1, len(items))
	}
	// Golly takes the rest for a comment, even if no space comes before it.
	items = items[:wanted]
	if m := stateAndRemark.FindStringSubmatch(items[wanted-1]); m != nil && r.variables[items[wanted-1]] == nil {
		items[wanted-1] = m[1]
	}
	choices, uses := make([][]uint8, wanted), map[string]int{}
	for i, item := range items {
		var err error
		choices[i], err = r.statesOf(item)
		if err != nil {
			return err
		}
		if r.variables[item] != nil {
			uses[item]++
		}
	}
	if result := items[wanted-1]; uses[result] == 1 && len(choices[wanted-1]) > 1 {
		return fmt.Errorf("the result %q is a variable that is not among the inputs", excerpt(result))
	}
	maps.DeleteFunc(uses, func(_ string, times int) bool { return times == 1 })
	bound := slices.Sorted(maps.Keys(uses))
	cases := 1
	for _, name := range bound {
		cases *= len(r.variables[name])
		if cases > mostTransitions {
			return errTooManyTransitions
		}
	}
	sets := make([]setID, wanted-1)
	for i := range sets {
		sets[i] = r.builder.setOf(choices[i]...)
	}
	for number := range cases {
		result := choices[wanted-1][0]
		for _, name := range bound {
			states := r.variables[name]
			state := states[number%len(states)]
			number /= len(states)
			for i := range sets {
				if items[i] == name {
					sets[i] = setID(state)
				}
			}
			if items[wanted-1] == name {
				result = state
			}
		}
		for ring := range images(sets[1:], r.symmetry) {
			if err := r.builder.add(sets[0], ring, result); err != nil {
				return err
			}
		}
	}
	return nil
}
