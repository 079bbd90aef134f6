package rule

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/ruletable"
)

// tableName is one that can stand in a pattern's header, and that is no path once its slashes are underscores.
var tableName = regexp.MustCompile(`^[\pL\pN_][^\pC\s:=\\<>"|?*]{0,199}$`)

// ParseTable reads the text of one of Golly's .rule, .table or .tree files, and returns its rule on the plane.
// Without a name, the rule takes that on the @RULE line. Errors name their line.
// The same name and text give equal rules.
func ParseTable(name, text string) (Rule, error) { return parseTable(name, text, "") }

// parseTable also takes the text of the file that has the colours, names and icons of related rules.
func parseTable(name, text, shared string) (Rule, error) {
	if len(text) > ruletable.MostBytes {
		return Rule{}, errTableTooLong
	}
	text = ruletable.Clean(text)
	name = cmp.Or(name, ruletable.Name(text))
	switch {
	case name == "":
		return Rule{}, errors.New("the rule has no name: begin it with a line such as @RULE MyRule")
	case !tableName.MatchString(name):
		return Rule{}, fmt.Errorf("%.40q cannot be a rule's name: use letters, digits, hyphens and underscores", name)
	}
	whole := ruletable.WithShared(ruletable.Whole(name, text), ruletable.Clean(shared))
	key := fmt.Sprintf("%x", sha256.Sum256([]byte(whole)))
	if d := knownDefinition(key); d != nil {
		return ruleOfTable(d), nil
	}
	tree, err := ruletable.Read(text)
	if err != nil {
		return Rule{}, err
	}
	return ruleOfTable(sharedDefinition(key, &automaton.Definition{
		Family: string(Table), Text: name, States: ruletable.States(whole, tree.States),
		Tree: func() *automaton.Tree { return tree }, Source: whole, Digest: digestOf(tree),
	})), nil
}

var errTableTooLong = errors.New("a rule table may be at most 32 MiB long")

func ruleOfTable(d *automaton.Definition) Rule {
	r, inputs := Define(d), d.Tree().Inputs
	switch {
	case !slices.Contains(inputs, image.Pt(1, 1)):
		r.neighbourhood = vonNeumann
	case !slices.Contains(inputs, image.Pt(1, -1)):
		r.neighbourhood = hexagonal
	}
	return r
}

// digestOf depends on the transitions alone. Nodes are numbered as they are first met, and not as they were built.
func digestOf(t *automaton.Tree) string {
	data := fmt.Append(nil, t.States, t.Inputs)
	if t.MaskWords > 0 {
		data, _ = binary.Append(data, binary.LittleEndian, t.Entries) // it takes any slice of numbers
		return fmt.Sprintf("%.8x", sha256.Sum256(data))
	}
	nodes := []uint32{t.Root}
	for depth := range t.Inputs {
		var below []uint32
		numbers := map[uint32]uint32{}
		for _, at := range nodes {
			for _, entry := range t.Entries[at:][:t.States] {
				if _, met := numbers[entry]; !met {
					numbers[entry], below = uint32(len(below)), append(below, entry)
				}
				if depth < len(t.Inputs)-1 {
					entry = numbers[entry]
				}
				data = binary.LittleEndian.AppendUint32(data, entry)
			}
		}
		nodes = below
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

// TableText is a whole .rule file, for a table that is not built in. For any other rule it is empty.
func (r Rule) TableText() string {
	if r.definition == nil {
		return ""
	}
	return r.definition.Source
}

func (r Rule) explainTable(cells [9]uint8) Explanation {
	var neighbours []uint8
	for _, offset := range r.NeighbourOffsets() {
		neighbours = append(neighbours, cells[middleCell+3*offset.Y+offset.X])
	}
	state := cells[middleCell]
	next, fate := r.Next(state, neighbours, 0), "It stays as it is."
	if next != state {
		fate = fmt.Sprintf("It becomes %s, by the rule's table.", r.numberedName(next))
	}
	return Explanation{Cell: r.numberedName(state), Fate: fate}
}

func (r Rule) numberedName(state uint8) string {
	name := r.StateName(state)
	if strings.HasPrefix(name, "state ") {
		return name
	}
	return fmt.Sprintf("%s (%d)", name, state)
}
