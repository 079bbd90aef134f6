package testkit

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/rule"
)

var tableShapes = []struct {
	name       string
	neighbours int
	symmetries []string
}{
	{"vonNeumann", 4, []string{"none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"}},
	{"Moore", 8, []string{
		"none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute",
	}},
	{"hexagonal", 6, []string{"none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"}},
	{"oneDimensional", 2, []string{"none", "reflect", "permute"}},
}

// DrawTableText returns the .rule file of a table named Drawn, in any neighbourhood and with any symmetry. Many
// of its transitions overlap, and it leaves empty space empty.
func DrawTableText(t *rapid.T) string {
	shape := rapid.SampledFrom(tableShapes).Draw(t, "neighbourhood")
	states := rapid.SampledFrom([]int{3, 2, 4, 5, 9, 20, 34}).Draw(t, "states")
	var text strings.Builder
	fmt.Fprintf(&text, "@RULE Drawn\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n",
		states, shape.name, rapid.SampledFrom(shape.symmetries).Draw(t, "symmetry"))
	list := func(states []int) string { return strings.ReplaceAll(strings.Trim(fmt.Sprint(states), "[]"), " ", ",") }
	all, state := make([]int, states), rapid.IntRange(0, states-1)
	for i := range all {
		all[i] = i
	}
	for i := range shape.neighbours + 1 {
		fmt.Fprintf(&text, "var any%d={%s}\n", i, list(all))
	}
	for _, name := range []string{"b", "a"} {
		some := rapid.Permutation(all).Draw(t, name)
		fmt.Fprintf(&text, "var %s={%s}\n", name, list(some[:max(states/2, 2)]))
	}
	text.WriteString(strings.Repeat("0,", shape.neighbours+1) + "0\n")
	for range rapid.IntRange(3, 8).Draw(t, "transitions") {
		items, result := make([]string, shape.neighbours+1), fmt.Sprint(state.Draw(t, "result"))
		for i := range items {
			items[i] = fmt.Sprint("any", i)
		}
		for range rapid.IntRange(1, 3).Draw(t, "conditions") {
			item := rapid.SampledFrom([]string{"a", "b", "0", fmt.Sprint(state.Draw(t, "state"))}).Draw(t, "item")
			items[rapid.IntRange(0, shape.neighbours).Draw(t, "place")] = item
		}
		if copied := rapid.SampledFrom(items).Draw(t, "copied"); len(copied) == 1 || states < 10 {
			result = rapid.SampledFrom([]string{result, copied}).Draw(t, "which")
		}
		text.WriteString(strings.Join(items, ",") + "," + result + "\n")
	}
	return text.String()
}

// DrawHistoryOrTable returns a rule of either family.
func DrawHistoryOrTable(t *rapid.T) rule.Rule {
	names := []string{
		"", "", "", "LifeHistory", "B2-a/S12History", "B2o/S2m34HHistory", "B13/S012VHistory", "W110History",
		"WireWorld", "Langtons-Ant", "JvN29",
	}
	if name := rapid.SampledFrom(names).Draw(t, "rule"); name != "" {
		return Rule(t, name)
	}
	r, err := rule.ParseTable("", DrawTableText(t))
	Must(t, err)
	return r
}

// DrawRangedText returns a Larger than Life rule in MCell's notation, which keeps a soup busy for some generations.
func DrawRangedText(t *rapid.T, radius int) string {
	shape := rapid.SampledFrom([]string{"M", "N", "C"}).Draw(t, "shape")
	size := len(Rule(t, fmt.Sprintf("R%d,C0,S,B,N%s", radius, shape)).NeighbourOffsets())
	span := func() string {
		least := max(rapid.IntRange(5, 45).Draw(t, "least")*size/100, 1)
		return fmt.Sprintf("%d..%d", least, least+rapid.IntRange(0, 40).Draw(t, "length")*size/100)
	}
	states, middle := rapid.SampledFrom([]int{0, 0, 3, 4, 21}).Draw(t, "states"), rapid.IntRange(0, 1).Draw(t, "middle")
	return fmt.Sprintf("R%d,C%d,M%d,S%s,B%s,N%s", radius, states, middle, span(), span(), shape)
}

// IntricateTable is one whose decision tree would be vast. A cell takes the least state that it has two neighbours in.
func IntricateTable(t T) rule.Rule {
	text := "n_states:40\nneighborhood:Moore\nsymmetries:permute\nvar a={"
	for state := 1; state < 40; state++ {
		text += fmt.Sprint(state, ",")
	}
	text += "}\n"
	for _, name := range "bcdefgh" {
		text += fmt.Sprintf("var %c={0,a}\n", name)
	}
	r, err := rule.ParseTable("Intricate", text+"b,a,a,c,d,e,f,g,h,a\n")
	Must(t, err)
	Equal(t, "it is held as masks", r.Definition().Tree().MaskWords > 0, true)
	return r
}
