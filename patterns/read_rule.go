package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/patterns/internal/syntax"
	"github.com/lifegl/lifegl/rule"
)

// setRule notes the rule that the current line gives.
func (r *reader) setRule(text string) {
	r.ruleText = syntax.SingleRule(strings.TrimSpace(string(lines.Plain([]byte(text)))))
	r.ruleLine = r.Number
}

// assumesLife reports whether nothing says what the rule is.
func (r *reader) assumesLife() bool {
	return r.ruleText == "" && r.start.Mention.Rule == "" && r.options.Rule == ""
}

// useMention gives a pattern without a rule the labelled one before it, and warns of any other.
func (r *reader) useMention() {
	m := r.start.Mention
	if r.ruleText != "" || m.Rule == "" {
		return
	}
	warning := fmt.Sprintf("line %d mentions the rule %s, but the pattern has none, so it is taken to be B3/S23",
		m.Line, m.Rule)
	if m.Labelled {
		r.ruleText, r.ruleLine = m.Rule, m.Line
		warning = fmt.Sprintf("the rule %s is taken from line %d", m.Rule, m.Line)
	}
	if body, _ := splitRule(r.options.Rule); body == "" {
		r.Warn(warning)
	}
}

// settleRule combines the file's rule with the options'. Parsers call it before
// the first cell.
func (r *reader) settleRule() error {
	r.useMention()
	body, suffix := splitRule(r.ruleText)
	newBody, newSuffix := splitRule(r.options.Rule)
	r.ruleBody = cmp.Or(newBody, r.readableBody(body), rule.Life().String())
	if onLife, err := rule.Parse("Life" + suffix); err == nil {
		r.fileWorld = onLife.World
	}
	r.table.awaited = r.mustAwaitTable()
	var places rule.Tables
	if r.table.inText == nil { // in a text, a table is awaited or not needed
		places = r.tablePlaces(false)
	}
	if err := r.takeRule(places); err != nil {
		return err
	}
	if r.options.Rule == "" {
		r.fileWorld = r.Rule.World // a long range makes a small world larger
	}
	hasB0 := r.Rule.Family() == rule.LifeLike && r.Rule.Lives(0, 0)
	if newBody == "" && hasB0 && r.Rule.World.Finite() {
		r.Warn("under B0 Golly shows other cells: on a finite world lifegl shows those that are alive, " +
			"and Golly those that differ from the background")
	}
	if newSuffix == "" && r.fileWorld.Shape != rule.Plane && r.Rule.World != r.fileWorld {
		const format = "the rule %s drops the pattern's world %s; %[1]s%[2]s keeps it"
		r.Warn(fmt.Sprintf(format, newBody, strings.TrimSpace(suffix)))
	}
	return nil
}

// mustAwaitTable reports whether the rule may be a table that cannot be read yet, or need not be.
func (r *reader) mustAwaitTable() bool {
	if r.table.inText == nil && !r.skimming {
		return false
	}
	_, err := rule.Parse(r.ruleBody)
	return err != nil
}

// takeRule sets the pattern's rule, which is a stand-in while a table is awaited.
func (r *reader) takeRule(places rule.Tables) error {
	kept, err := r.keptRule(places)
	if errors.Is(err, errors.ErrUnsupported) {
		err = remedy.OtherRule.For(err)
	}
	if err != nil {
		return lines.ErrorAt(r.ruleLine, err)
	}
	override := r.options.Rule
	if newBody, newSuffix := splitRule(override); newBody != "" && r.table.awaited {
		override = standInRule + newSuffix
	}
	r.Rule, err = overrideFrom(places, kept, override, false)
	if err != nil {
		return err
	}
	r.settleHistory()
	if !r.table.awaited {
		r.chunkBytes = chunkCostUnder(r.Rule)
	}
	return nil
}

// keptRule parses as much of the file's rule as the options keep. The rest need not be understood.
func (r *reader) keptRule(places rule.Tables) (rule.Rule, error) {
	_, suffix := splitRule(r.ruleText)
	newBody, newSuffix := splitRule(r.options.Rule)
	if newBody != "" {
		life := rule.Life()
		life.World = r.fileWorld
		return life, nil
	}
	if newSuffix != "" {
		suffix = ""
	}
	if r.table.awaited {
		if _, err := rule.Parse("Life" + suffix); err != nil {
			suffix = "" // it is refused later, with the rule's own name
		}
		return rule.Parse(standInRule + suffix)
	}
	carried, found, err := r.carriedRule()
	switch {
	case err != nil:
		return carried, err
	case found:
		return carried.Override(suffix, true)
	}
	return places.Override(rule.Rule{}, r.ruleBody+suffix, false)
}

// splitRule cuts rule text before its world suffix.
func splitRule(text string) (body, suffix string) {
	if m := tableFile.FindStringSubmatch(text); m != nil {
		return m[1], m[2] // a path may have a colon of its own
	}
	if i := strings.IndexByte(text, ':'); i >= 0 {
		text, suffix = text[:i], text[i:]
	}
	return strings.TrimSpace(text), suffix
}

// ruleState maps a cell's state in the file to one of the rule's.
func (r *reader) ruleState(state int) (uint8, error) {
	switch {
	case r.table.awaited:
		return r.noteState(state), nil
	case state > 1 && r.history.dropping:
		r.history.dropped = true
		r.history.boundary = r.history.boundary || state == 6
		return uint8(state & 1), nil
	case state < r.Rule.States():
		return uint8(state), nil
	case r.Rule.States() > 2:
		return 0, fmt.Errorf("cell state %s is not valid in %s, whose last state is %d",
			stateName(state), r.Rule.Body(), r.Rule.States()-1)
	}
	return 0, fmt.Errorf("cell state %s is not valid in the two-state rule %s", stateName(state), r.Rule)
}

// stateName gives a state's RLE letter too, where it has a single one.
func stateName(state int) string {
	if state <= rleLetters {
		return fmt.Sprintf("%c (%d)", 'A'+state-1, state)
	}
	return fmt.Sprint(state)
}
