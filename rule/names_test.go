package rule_test

import (
	"os"
	"strings"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/rule"
)

func TestEveryNameGivesItsOwnRule(t *testing.T) {
	list, err := os.ReadFile("names.txt")
	kit.Must(t, err)
	for line := range strings.Lines(string(list)) {
		if text, names, found := strings.Cut(strings.TrimSpace(line), " "); found && text != "#" {
			for name := range strings.SplitSeq(names, ", ") {
				kit.Equal(t, name, kit.Rule(t, name+":T9").String(), text+":T9,9")
			}
		}
	}
}

func TestNearMissesGetASuggestion(t *testing.T) {
	for text, want := range map[string]string{
		"Hihglife": "HighLife", "Dry Lfie": "DryLife", "brian brain": "BriansBrain", "34 lief": "34 Life",
		"forrest/p01=0.1": "forest", "Codd": "", "Wirewrld": "WireWorld",
		"pedestrian": "Pedestrian Life", "Brian's": "BriansBrain", "ant": "",
	} {
		_, err := rule.Parse(text)
		kit.Refuses(t, err, "unknown rule name")
		_, got, _ := strings.Cut(err.Error(), "did you mean ")
		got, _, _ = strings.Cut(got, "?")
		kit.Equal(t, text, got, want)
	}
}
