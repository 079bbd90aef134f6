package rule

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// Family is a kind of rule. Code that steps cells lists the families that it can run, and calls
// Require. Other code asks the rule for what it needs, and so works with any family.
type Family string

// The families that Parse reads. Later releases may add more.
const (
	LifeLike    Family = "Life-like"   // two states, and a function of nine cells
	Generations Family = "Generations" // the same, but a cell passes through dying states
	ThreeState  Family = "three-state" // empty, blue and red, which change by chance

	History        Family = "History"          // a Life-like rule, with marks that show where cells have been
	Table          Family = "rule table"       // any function of the states of up to nine cells
	LargerThanLife Family = "Larger than Life" // counts in a large neighbourhood, as in HROT too
)

// Family returns the rule's family.
func (r Rule) Family() Family {
	switch {
	case r.definition != nil:
		return Family(r.definition.Family)
	case r.ThreeState:
		return ThreeState
	case r.history:
		return History
	case r.generations > 2:
		return Generations
	}
	return LifeLike
}

// Require returns nil if the rule is of one of the families. Otherwise its error, which matches
// errors.ErrUnsupported, says that the user, such as "the hash engine", cannot run the rule's family.
func (r Rule) Require(user string, families ...Family) error {
	if slices.Contains(families, r.Family()) {
		return nil
	}
	names := make([]string, len(families))
	for i, family := range families {
		names[i] = string(family)
	}
	const format = "%s cannot run %s, which is of the %s family (it can run: %s)"
	return familyError(fmt.Sprintf(format, user, r.Body(), r.Family(), strings.Join(names, ", ")))
}

type familyError string

func (e familyError) Error() string { return string(e) }

func (familyError) Is(target error) bool { return target == errors.ErrUnsupported }

// Define returns the rule of a definition, on the plane. It is not for other modules.
func Define(d *automaton.Definition) Rule { return Rule{definition: d} }

// Definition returns what Define was given, or nil. It is not for other modules.
func (r Rule) Definition() *automaton.Definition { return r.definition }

// definitions makes equal rules share one, so that == compares them.
var definitions = struct {
	sync.Mutex
	byKey map[string]weak.Pointer[automaton.Definition]
}{byKey: map[string]weak.Pointer[automaton.Definition]{}}

func knownDefinition(key string) *automaton.Definition {
	definitions.Lock()
	defer definitions.Unlock()
	return definitions.byKey[key].Value()
}

// sharedDefinition returns the definition in use that has the key, which is d if there is none.
func sharedDefinition(key string, d *automaton.Definition) *automaton.Definition {
	definitions.Lock()
	defer definitions.Unlock()
	if known := definitions.byKey[key].Value(); known != nil {
		return known
	}
	definitions.byKey[key] = weak.Make(d)
	return d
}
