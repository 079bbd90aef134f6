package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/app/census"
	"github.com/lifegl/lifegl/internal/app/identify"
	"github.com/lifegl/lifegl/internal/app/shard"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

type censusCommand struct {
	job
	search census.Search
	resume bool
	// unlabelled is what --resume found in a file that names no search, or nil.
	unlabelled census.Tally
}

func newCensus() *cobra.Command {
	c := censusCommand{
		job:    job{generations: identify.DefaultLimit, statsFlags: statsFlags{every: 1}},
		search: census.Search{Soups: 10_000, Rule: rule.Life()},
	}
	cmd := &cobra.Command{
		Use:   "census --root TEXT --soups N -o FILE.csv",
		Short: "Run apgsearch's soups, and count the objects that they leave",
		Long: `Run apgsearch's 16x16 soups, and count the still lifes, oscillators and spaceships that they leave.
The counts can be compared with Catagolue's.

The file follows the counts as they grow, and after Ctrl+C or a kill --resume does the rest.`,
		Example: `  lifegl census --root public --soups 40000 -o life.csv
  lifegl census --root mine --soups 1e6 --rule B36/S125 --shard 2/8 -o part2.csv
  lifegl soup:public64`,
		Args: cobra.NoArgs,
		RunE: work(c.run),
	}
	cmd.Flags().StringVar(&c.search.Root, "root", "public",
		"the `TEXT` that names the soups, with each one's number after it")
	numberFlag(cmd, &c.search.Soups, "soups", "", "how many soups the whole search has", figures.ParseInt)
	parsedFlag(cmd, &c.search.Rule, "rule", "RULE", "a Life-like rule, with two states (default Life)", parseCensusRule)
	parsedFlag(cmd, &c.search.Part, "shard", "K/N",
		"run only the Kth of N parts, for lifegl merge; auto reads a Slurm job array", shard.Parse)
	numberFlag(cmd, &c.generations, "generations", "g", "give a soup up after this many generations", figures.ParseInt)
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write every object to a CSV `FILE`, or - for standard output")
	cmd.Flags().BoolVar(&c.resume, "resume", false, "keep the counts that -o has already, and run the rest")
	c.addEngine(cmd)
	cmd.Flags().Lookup("engine").Usage = "auto or cpu; " +
		"gpu, hash and ref take a soup at a time, and serve only as a check"
	return cmd
}

func parseCensusRule(text string) (rule.Rule, error) {
	r, err := patterns.OverrideRule(rule.Life(), text, false, nil)
	return r, cmp.Or(err, census.Check(r))
}

func (c *censusCommand) check() error {
	switch root := c.search.Root; {
	case c.search.Soups < 1:
		return usagef("--soups %d is less than 1", c.search.Soups)
	case !utf8.ValidString(root) || printable(root) != root:
		return usagef("--root %q has characters that could not be typed to open its soups", root)
	case c.search.Part != shard.Part{} && c.output == "":
		return usagef("--shard needs -o FILE, for lifegl merge")
	case c.resume && !canResume(c.output):
		return errNothingToResume
	}
	return cmp.Or(c.checkUsage(), checkTableOutputs(cmp.Or(c.output, "-"), "", "", nil))
}

func (c *censusCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.check(); err != nil {
		return err
	}
	c.search.Limit = c.generations
	if err := c.takeOverOutput(cmd); err != nil {
		return err
	}
	if c.engine != sim.Auto && c.engine != sim.CPU {
		if err := c.openEngine(cmd); err != nil {
			return err
		}
		defer c.running.Close()
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	s := &c.search
	began := time.Now()
	soups := s.Part.Count(s.Soups)
	bar := newProgress(cmd, "soups", soups-s.Kept.Done)
	result, err := s.Run(ctx, c.running, bar.add)
	bar.clear()
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if toStdout(c.output) {
		out = cmd.ErrOrStderr()
	}
	saving := c.saveCounts(cmd, result)
	printing := c.report(out, result, time.Since(began))
	if err := cmp.Or(saving, printing); err != nil || s.IsFinished(result) {
		return err
	}
	text := fmt.Sprintf("interrupted: the counts are those of the first %s of %s",
		figures.Grouped(result.Done), figures.Count(soups, "soup"))
	if canResume(c.output) {
		text += ", and --resume goes on from there"
	}
	return remedy.Interruption(text)
}

// The report lists so many objects, and an object is rare if it is found in fewer than one of so many soups.
const (
	commonShown = 15
	rareShown   = 10
	rareOneIn   = 100
)

func (c *censusCommand) report(out io.Writer, r census.Result, took time.Duration) error {
	common, rarest, runaways := r.Sorted()
	var objects int64
	var rare []census.Row
	for _, row := range rarest {
		objects += row.Count
		if row.Count <= r.Done/rareOneIn && len(rare) < rareShown {
			rare = append(rare, row)
		}
	}
	rate := int64(float64(r.Done-c.search.Kept.Done) / max(took.Seconds(), 1e-3))
	rows := [][]string{{fmt.Sprintf("%s under %s left %s of %s, in %.1f s: %s soups a second",
		figures.Count(r.Done, "soup"), c.search.Rule, figures.Count(objects, "object"),
		figures.Count(int64(len(common)), "kind"), took.Seconds(), figures.Grouped(rate))}}
	section := func(title string, listed []census.Row) {
		if len(listed) > 0 {
			rows = append(rows, nil, []string{title, "name", "count", "its first soup"})
		}
		for _, row := range listed {
			rows = append(rows, []string{row.Apgcode, row.Name(), figures.Grouped(row.Count), c.openCommand(row.Soup)})
		}
	}
	section("commonest", common[:min(len(common), commonShown)])
	section("rare", rare)
	section("runaways", runaways)
	return printTable(out, rows)
}

// openCommand returns the command line that shows a soup.
func (c *censusCommand) openCommand(soup int64) string {
	command := "lifegl " + shellWord(fmt.Sprintf("soup:%s%d", c.search.Root, soup))
	if c.search.Rule != rule.Life() {
		command += " --rule " + shellWord(c.search.Rule.String())
	}
	return command
}

var plainWord = regexp.MustCompile(`^[\w:/+.,-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
