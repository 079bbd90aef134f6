package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/kernels"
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

// numberFlag adds a flag that takes numbers as package figures reads them. Its default is
// what the target holds.
func numberFlag[T int | int64 | uint64 | float64](
	cmd *cobra.Command, target *T, name, shorthand, usage string, parse func(string) (T, error),
) {
	value := &parsed[T]{target: target, parse: parse, kind: "N", text: fmt.Sprint(*target)}
	cmd.Flags().VarP(value, name, shorthand, usage)
}

// parseSmall reads a number that fits an int on any platform.
func parseSmall(text string) (int, error) {
	n, err := figures.ParseInt(text)
	if n != int64(int32(n)) {
		return 0, fmt.Errorf("%s is too large", text)
	}
	return int(n), err
}

// explainFlagError rewords a bad value of a boolean flag, for which pflag would quote strconv's message.
func explainFlagError(_ *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok && bad.GetFlag().Value.Type() == "bool" {
		return fmt.Errorf("--%s takes true or false, and not %q", bad.GetFlag().Name, bad.GetValue())
	}
	return err
}

type size struct{ width, height int64 }

// parseSize reads WxH, or one number for a square.
func parseSize(text string) (size, error) {
	across, down, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		down = across
	}
	width, errWidth := figures.ParseInt(across)
	height, errHeight := figures.ParseInt(down)
	if errWidth != nil || errHeight != nil || min(width, height) < 1 || max(width, height) > rule.MaxCoordinate {
		return size{}, fmt.Errorf("%q is not a size such as 800x600, with sides from 1 to 2^60", text)
	}
	return size{width, height}, nil
}

func addGPUFlags(cmd *cobra.Command, kernel *gpu.Options) {
	cmd.Flags().StringVar(&kernel.Device, "device", "",
		"the `GPU` to use: its number in lifegl list, or a part of its name")
	cmd.Flags().StringVar(&kernel.Kernel, "kernel", "",
		"force the GPU's kernels, at most one each for plain rules, colour and three states: "+
			strings.Join(kernels.Names(), ", "))
	complete(cmd, "kernel", kernels.Names()...)
	numberFlag(cmd, &kernel.Depth, "kernel-depth", "", "force the GPU's generations per dispatch, 1 to 16", parseSmall)
	numberFlag(cmd, &kernel.Rows, "kernel-rows", "", "force the GPU's rows per invocation, 1 to 256", parseSmall)
	numberFlag(cmd, &kernel.Width, "kernel-width", "",
		"force the GPU's cells across an invocation, 128 or 256", parseSmall)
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
