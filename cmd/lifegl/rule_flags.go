package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/internal/app/sweep"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// ruleFlags name a rule, and say where tables lie.
type ruleFlags struct {
	rule        string
	ruleFolders []string
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	parsedFlag(cmd, &f.rule, "rule", "RULE",
		"override the rule, as in B36/S23, forest, LifeHistory, a table's name or FILE.rule; "+
			"a suffix alone, such as :T512,512, changes only the world",
		func(text string) (string, error) { return text, nil }) // checkRule needs all of --rules
	parsedFlag(cmd, &f.ruleFolders, "rules", "FOLDER",
		"also look for rule tables here; it may be repeated", f.addFolder)
	_ = cmd.MarkFlagDirname("rules") // it fails only for a flag that does not exist
	cmd.PreRunE = func(_ *cobra.Command, args []string) error { return f.checkRule(len(args) > 0) }
	var presets []string
	for _, preset := range rule.Presets() {
		presets = append(presets, preset.Name+"\t"+preset.Description)
	}
	complete(cmd, "rule", presets...)
}

func (f *ruleFlags) addFolder(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		err = fmt.Errorf("%s is not a folder; --rule takes a file", path)
	}
	return append(f.ruleFolders, path), err
}

// checkRule accepts a rule, or a suffix alone. An unknown name may yet be that of a table which a pattern brings.
func (f *ruleFlags) checkRule(hasPattern bool) error {
	_, err := f.override(rule.Life())
	if err == nil || (hasPattern && errors.Is(err, remedy.ListRules)) {
		return nil
	}
	return fmt.Errorf("invalid argument %q for \"--rule\" flag: %w", f.rule, err)
}

// override applies --rule where there is no pattern.
func (f *ruleFlags) override(base rule.Rule) (rule.Rule, error) {
	return patterns.OverrideRule(base, f.rule, false, f.ruleFolders)
}

// blameRule makes it wrong usage if reading a pattern has failed because --rule names no table.
func (f *ruleFlags) blameRule(err error) error {
	bad, isAboutRule := errors.AsType[*rule.Error](err)
	if isAboutRule && f.rule != "" && bad.Text == f.rule {
		return asUsage(err)
	}
	return err
}

// presetNamed is the zero Preset for a table's file, whose path may well start with a preset's name.
func presetNamed(text string) rule.Preset {
	if sweep.NamesTableFile(text) {
		return rule.Preset{}
	}
	preset, _ := rule.FindPreset(text)
	return preset
}
