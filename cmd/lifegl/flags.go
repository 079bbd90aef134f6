package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/kernels"
	"github.com/lifegl/lifegl/internal/memory"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// parsed is a flag whose text is checked and converted as it is read.
type parsed[T any] struct {
	target     *T
	parse      func(string) (T, error)
	kind, text string
}

func (p *parsed[T]) String() string { return p.text }
func (p *parsed[T]) Type() string   { return p.kind }

func (p *parsed[T]) Set(text string) (err error) {
	p.text = text
	*p.target, err = p.parse(text)
	return err
}

// parsedFlag adds such a flag. kind names its argument in the help.
func parsedFlag[T any](cmd *cobra.Command, target *T, name, kind, usage string, parse func(string) (T, error)) {
	cmd.Flags().Var(&parsed[T]{target: target, parse: parse, kind: kind}, name, usage)
}

type size struct{ width, height int64 }

// parseSize reads WxH, or one number for a square.
func parseSize(text string) (size, error) {
	across, down, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		down = across
	}
	width, errWidth := strconv.ParseInt(across, 10, 64)
	height, errHeight := strconv.ParseInt(down, 10, 64)
	if errWidth != nil || errHeight != nil || min(width, height) < 1 || max(width, height) > rule.MaxCoordinate {
		return size{}, fmt.Errorf("%q is not a size such as 800x600, with sides from 1 to 2^60", text)
	}
	return size{width, height}, nil
}

// checkRule accepts a rule, or a suffix alone.
func checkRule(text string) (string, error) {
	_, err := rule.Parse(wholeRule(text))
	return text, err
}

// wholeRule puts Life before a suffix that stands alone.
func wholeRule(text string) string {
	if trimmed := strings.TrimSpace(text); text == "" || strings.HasPrefix(trimmed, ":") {
		return rule.Life().String() + trimmed
	}
	return text
}

func addMemoryFlag(cmd *cobra.Command, target *int64) {
	parsedFlag(cmd, target, "max-memory", "SIZE", "the budget for cell storage, such as 2GiB (default half the RAM, or most of a GPU's)", memory.Parse)
}

func addGPUFlags(cmd *cobra.Command, kernel *gpu.Options) {
	cmd.Flags().StringVar(&kernel.Device, "device", "", "the `GPU` to use: its number in lifegl list, or a part of its name")
	cmd.Flags().StringVar(&kernel.Kernel, "kernel", "", "force the GPU's kernel: "+strings.Join(kernels.Names(), ", "))
	complete(cmd, "kernel", kernels.Names()...)
	cmd.Flags().IntVar(&kernel.Depth, "kernel-depth", 0, "force the GPU's generations per dispatch, 1 to 16")
	cmd.Flags().IntVar(&kernel.Rows, "kernel-rows", 0, "force the GPU's rows per invocation, 1 to 256")
	cmd.Flags().IntVar(&kernel.Width, "kernel-width", 0, "force the GPU's cells across an invocation, 128 or 256")
}

func complete(cmd *cobra.Command, flag string, choices ...string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// completePattern offers the built-in names that match. The shell falls back on files.
func completePattern(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, entry := range patterns.Library() {
		if len(args) == 0 && typed != "" && strings.HasPrefix(entry.Name, typed) {
			names = append(names, entry.Name+"\t"+entry.Description)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
