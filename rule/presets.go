package rule

import (
	"cmp"
	"slices"
	"strings"
)

// Preset is a named rule.
type Preset struct {
	Name        string
	Description string
	Rule        Rule

	// Density and RedShare describe a three-state preset's starting field: the
	// share of cells that are not empty, and the share of those that are red.
	// A Larger than Life preset has a Density too.
	Density, RedShare float64
	// StateNames says what a three-state preset's states stand for.
	StateNames [3]string
	// Ignite, unless it is empty, names the cells that then turn red, as patterns.ParseIgnition reads it.
	Ignite string
}

// Presets lists a few rules of each family, two-state ones first. Parse knows more names.
func Presets() []Preset { return slices.Clone(presets) }

// FindPreset returns the preset that rule text starts with, so that
// "Forest/p01=0.02:T64,64" finds forest.
func FindPreset(text string) (Preset, bool) {
	if end := strings.IndexAny(text, "/:"); end >= 0 {
		text = text[:end]
	}
	name := nameKey(text)
	name = cmp.Or(aliases[name], name)
	for _, p := range presets {
		if nameKey(p.Name) == name {
			return p, true
		}
	}
	return Preset{}, false
}

var aliases = map[string]string{
	"conway": "life", "conwayslife": "life", "daynight": "dayandnight", "move": "morley", "hexagonallife": "hexlife",
}

// A three-state preset runs in one of these worlds, unless a suffix says otherwise.
var (
	presetWorld = World{Shape: Torus, Width: 512, Height: 512}
	presetBox   = World{Shape: Box, Width: 512, Height: 512}
)

// Saved files hold the numbers, so retuning a preset changes no saved world.
var presets = []Preset{
	named("Life", "b3/s23", "Conway's Game of Life"),
	named("HighLife", "b36/s23", "like Life, with a small replicator"),
	named("Seeds", "b2/s", "every cell dies at once, yet most patterns explode"),
	named("DayAndNight", "b3678/s34678", "live and dead regions behave alike"),
	named("LifeWithoutDeath", "b3/s012345678", "ink blots that send out ladders"),
	named("Maze", "b3/s12345", "grows corridors"),
	named("Replicator", "b1357/s1357", "every pattern copies itself"),
	named("2x2", "b36/s125", "patterns of 2x2 blocks stay in blocks"),
	named("Morley", "b368/s245", "rich in slow spaceships"),
	named("Diamoeba", "b35678/s5678", "large diamonds with restless edges"),
	named("Coral", "b3/s45678", "slow, dense growth"),
	named("Anneal", "b4678/s35678", "a vote that smooths borders"),
	named("AntiLife", "b0123478/s01234678", "B0: Life, with holes in a living background for cells"),
	named("tlife", "b3/s2-i34q", "isotropic: like Life, with a common T-shaped spaceship"),
	named("JustFriends", "b2-a/s12", "isotropic, by David Bell: born of two parents that do not sit together"),
	named("HexLife", "b2/s34h", "on a hexagonal grid, rich in oscillators"),
	named("Parity", "b13/s13v", "von Neumann, by Edward Fredkin: every pattern becomes four"),
	named("BriansBrain", "/2/3", "Generations, by Brian Silverman: nearly everything moves"),
	named("StarWars", "345/2/4", "Generations, by Mirek Wojtowicz: fortresses that shoot"),
	named("Fireworks", "2/13/21", "Generations, by John Elliott: bursts with long, fading trails"),
	{Name: "LifeHistory", Description: "Life, with a trace of every cell that has lived", Rule: lifeHistory()},
	{Name: "WireWorld", Description: "a table, by Brian Silverman: electrons run along wires", Rule: wireWorld()},
	{Name: "Langtons-Ant", Description: "a table, by Christopher Langton: an ant paints a road", Rule: langtonsAnt()},
	{Name: "JvN29", Description: "a table, by John von Neumann: machines that build machines", Rule: jvn29()},
	larger("Bosco", "r5,c0,m1,s34..58,b34..45,nm", 0.5, "by Kellie Evans: round bugs that crawl and collide"),
	larger("LtLMajority", "r4,c0,m1,s41..81,b41..81,nm", 0.5, "by David Griffeath: a vote that leaves smooth islands"),
	larger("Bugsmovie", "r10,c0,m1,s123..212,b123..170,nm", 0.45, "by David Griffeath: Bosco's bugs at twice the size"),
	larger("Waffle", "r7,c0,m1,s100..200,b75..170,nm", 0.3, "by Kellie Evans: grows a lattice of holes"),
	{
		Name: "forest", Description: "blue trees regrow, and lightning starts red fire fronts",
		Density: 0.4, RedShare: 0.0005, StateNames: [3]string{"empty", "tree", "fire"},
		Rule: Rule{
			ThreeState: true, World: presetWorld,
			Own:     [3][3]float64{0: {1: 0.004}, 1: {2: 0.000001}, 2: {0: 0.25}},
			Contact: [3][3]float64{0: {1: 0.002}, 1: {2: 0.5}},
		},
	},
	{
		Name: "epidemic", Description: "red illness sweeps a blue population, which spreads back behind it",
		Density: 0.6, RedShare: 0.0005, StateNames: [3]string{"empty", "healthy", "ill"},
		Rule: Rule{
			ThreeState: true, World: presetWorld,
			Own:     [3][3]float64{0: {1: 0.00001}, 1: {2: 0.000001}, 2: {0: 0.1}},
			Contact: [3][3]float64{0: {1: 0.025}, 1: {2: 0.25}},
		},
	},
	{
		Name: "rivals", Description: "blue and red each spread by contact, and their territories shift",
		Density: 0.02, RedShare: 0.5, StateNames: [3]string{"empty", "blue", "red"},
		// Converting each other directly would mix the two into noise. Gaps that
		// spread almost as fast as they fill keep the territories apart.
		Rule: Rule{
			ThreeState: true, World: presetWorld,
			Own:     [3][3]float64{1: {0: 0.0003}, 2: {0: 0.0003}},
			Contact: [3][3]float64{0: {1: 0.03, 2: 0.03}, 1: {0: 0.028}, 2: {0: 0.028}},
		},
	},
	{
		Name: "percolation", Description: "a forest that is just dense enough to burn through, lit along its left edge",
		Density: 0.6, Ignite: "left", StateNames: [3]string{"empty", "tree", "fire"},
		Rule: Rule{
			ThreeState: true, World: presetBox, neighbourhood: vonNeumann,
			Own:     [3][3]float64{2: {0: 1}},
			Contact: [3][3]float64{1: {2: 1}},
		},
	},
	{
		Name: "sir", Description: "an illness spreads from one case, and those who recover are immune",
		Density: 1, Ignite: "centre", StateNames: [3]string{"recovered", "susceptible", "infected"},
		Rule: Rule{
			ThreeState: true, World: presetBox,
			Own:     [3][3]float64{2: {0: 0.15}},
			Contact: [3][3]float64{1: {2: 0.1}},
		},
	},
	{
		Name: "contact", Description: "an illness that gives no immunity, and so stays for good",
		Density: 1, RedShare: 0.001, StateNames: [3]string{"empty", "healthy", "infected"},
		Rule: Rule{
			ThreeState: true, World: presetWorld, neighbourhood: vonNeumann,
			Own:     [3][3]float64{2: {1: 0.2}},
			Contact: [3][3]float64{1: {2: 0.12}},
		},
	},
	{
		Name: "voter", Description: "voters copy their neighbours, and patches of one opinion grow",
		Density: 1, RedShare: 0.5, StateNames: [3]string{"empty", "yes", "no"},
		// In the voter model each neighbour adds the same chance. That is nearly so only if the chance is small.
		// A larger one favours the minority, which stops the patches from growing.
		Rule: Rule{
			ThreeState: true, World: presetWorld, neighbourhood: vonNeumann,
			Contact: [3][3]float64{1: {2: 0.01}, 2: {1: 0.01}},
		},
	},
	{
		Name: "rps", Description: "paper beats rock, scissors beat paper and rock beats scissors, in waves",
		Density: 0.67, RedShare: 0.5, StateNames: [3]string{"rock", "paper", "scissors"},
		// Equal chances give only a fine mottle. With one much the largest, its fronts sweep whole patches clean.
		Rule: Rule{
			ThreeState: true, World: presetWorld,
			Contact: [3][3]float64{0: {1: 0.1}, 1: {2: 0.6}, 2: {0: 0.12}},
		},
	},
}

func named(name, text, description string) Preset {
	return Preset{Name: name, Description: description, Rule: fromCounts(text)}
}

func lifeHistory() Rule {
	r := Life()
	r.history = true
	return r
}

func larger(name, text string, density float64, description string) Preset {
	r, _ := parseRanged(newField(text)) // the tests have read them all
	return Preset{Name: name, Description: "Larger than Life, " + description, Rule: r, Density: density}
}
