package setup

import (
	"cmp"
	"slices"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// examples shows the kinds of rule that have few presets, or none.
var examples = []rule.Preset{
	example("Replicator Hex", "every pattern makes six copies of itself"),
	example("B13/S012V", "a single cell grows into a patterned diamond"),
	example("B026/S1", "the background flashes; the cells are those that differ from it"),
	example("MAPAwM/Pw", "Toom's vote of a cell and its north and east neighbours: islands shrink away"),
	example("Spirals", "a soup winds itself into spiral waves"),
	example("345/2/4H", "the counts of Star Wars, on a hexagonal grid"),
	example("W30", "by Stephen Wolfram: one cell grows, row by row, into disorder"),
	example("W110", "by Stephen Wolfram: structures that drift and collide, and can compute"),
}

func example(text, description string) rule.Preset {
	return rule.Preset{Name: text, Description: description, Rule: parseOwn(text)}
}

// category is a heading in the list of presets.
type category struct {
	name string
	has  func(rule.Rule) bool
}

// categories go from the most special to the most general, and a rule belongs to the first that has it.
// They are shown in the opposite order.
var categories = []category{
	{"Larger than Life", isOf(rule.LargerThanLife)},
	{"Rule tables", isOf(rule.Table)},
	{"History", isOf(rule.History)},
	{"One-dimensional", isWolfram},
	{"Three states, by chance", isOf(rule.ThreeState)},
	{"Other", func(r rule.Rule) bool { return !HasBirthAndSurvival(r) }},
	{"Generations", rule.Rule.HasDyingStates},
	{"MAP", IsMAP},
	{"B0", func(r rule.Rule) bool { return withoutEmulation(r).Lives(0, 0) }},
	{"von Neumann", func(r rule.Rule) bool { return NeighbourhoodOf(r).suffix == "V" }},
	{"Hexagonal", func(r rule.Rule) bool { return NeighbourhoodOf(r).suffix == "H" }},
	{"Isotropic", isIsotropic},
	{"Life-like", func(rule.Rule) bool { return true }},
}

func isOf(family rule.Family) func(rule.Rule) bool {
	return func(r rule.Rule) bool { return r.Family() == family }
}

func categoryIndex(r rule.Rule) int {
	return slices.IndexFunc(categories, func(c category) bool { return c.has(r) })
}

// CategoryOf returns the heading that a rule is listed under.
func CategoryOf(r rule.Rule) string { return categories[categoryIndex(r)].name }

// Presets lists the rule package's presets and the examples, by category. Each name is also rule text.
func Presets() []rule.Preset {
	return slices.SortedStableFunc(slices.Values(append(rule.Presets(), examples...)), func(a, b rule.Preset) int {
		return cmp.Compare(categoryIndex(b.Rule), categoryIndex(a.Rule))
	})
}

// ChoosePreset keeps the cells, unless the preset brings its own start.
func (s *Setup) ChoosePreset(preset rule.Preset) {
	start, found := starts[preset.Name]
	if found {
		s.startFrom(preset, start)
	} else if preset.Density > 0 {
		s.StartPreset(preset)
	} else if r, _, err := s.ParseRule(preset.Name); s.Doc.Notices.Report(err) {
		s.ChangeRule(r)
	}
}

// ruleOf is for a fresh start. It keeps the world's edges, if the preset can run within them.
func (s *Setup) ruleOf(preset rule.Preset) (rule.Rule, error) {
	if r, _, err := s.ParseRule(preset.Name); err == nil || preset.Rule.Family() != rule.LargerThanLife {
		return r, err
	}
	return preset.Rule, nil
}

// StartPreset starts afresh, on the preset's own field or else on one such as Random makes.
func (s *Setup) StartPreset(preset rule.Preset) {
	r, err := s.ruleOf(preset)
	if !s.Doc.Notices.Report(err) {
		return
	}
	soup := s.soupOver(s.freshArea(r.World))
	field := "a random field"
	if preset.Density > 0 {
		soup = patterns.PresetSoup(preset, soup.Area, s.Doc.World().Seed())
		field = "its own field"
	}
	if preset.Rule.World.Shape == rule.Box && r.World.Finite() { // Its fire must not go round the back.
		r.World = rule.World{Shape: rule.Box, Width: r.World.Width, Height: r.World.Height}
	}
	if !s.restart(r, &soup) {
		return
	}
	s.Player.SuitSpeedToRule()
	if r.World.Finite() { // Any other field already has the size of the view.
		s.Camera.Show(soup.Area)
	}
	s.Doc.Notices.Tell("Started " + preset.Name + " on " + field +
		". Enter plays, and Ctrl+Z brings back what was here.")
}
