// Lifegl runs cellular automata on the GPU, in a window or on the command line.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

// version is set by the linker in release builds.
var version string

// GLFW must run on the first thread of the process.
func init() { runtime.LockOSThread() }

func main() {
	heedProcessLimits()
	os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr))
}

// The exit statuses.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitClosedPipe  = 141 // as if SIGPIPE had killed it
)

// failure is an error in a command's work, and not in its arguments.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// usageError is wrong usage that only shows once a command runs.
type usageError struct{ error }

func (u usageError) Unwrap() error { return u.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// asUsage marks an error, if there is one, as wrong usage.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// work marks the errors of a command's body as failures. An error without that mark is wrong usage,
// and that includes all of cobra's own.
func work(body func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := body(cmd, args)
		if err == nil || errors.As(err, new(usageError)) {
			return err
		}
		return failure{err}
	}
}

func execute(args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	for line := range strings.Lines(advice.Explain(err)) {
		say(cmd, strings.TrimSuffix(line, "\n"))
	}
	switch {
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitClosedPipe
	case errors.As(err, new(failure)):
		return exitFailure
	}
	cmd.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
	return exitUsage
}

// newRoot is the view command with the others under it, so that lifegl alone opens the window.
func newRoot() *cobra.Command {
	root := newView()
	root.Use = "lifegl [PATTERN]"
	root.Version = buildVersion()
	root.Long = `lifegl runs Life and its relatives, inherited colours and a random three-state rule, on the GPU,
the CPU or by HashLife. It also runs LifeHistory, Golly's rule tables and Larger than Life.

With no command it opens the window. PATTERN is a file, - for standard input, a built-in
name such as glider (see lifegl list), an apgcode, or a soup of a census such as soup:public0.`
	root.Example = `  lifegl acorn
  lifegl run acorn -g 5206
  lifegl render gosper-gun -g 120 -o gun.gif`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlagError)
	root.SuggestionsMinimumDistance = 2
	cobra.MousetrapHelpText = "" // a double click in Windows Explorer should open the window
	root.AddCommand(
		newView(), newRun(), newRender(), newIdentify(), newSweep(), newCensus(),
		newMerge(), newConvert(), newInfo(), newList(), newBench(), newVerify(),
	)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}
