// Lifegl runs cellular automata on the GPU, in a window or on the command line.
package main

import (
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

// failure is an error from a command's work, as against its arguments.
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

// work adapts a command's body. Any error that does not pass through here is
// cobra's, about the arguments.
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

func newRoot() *cobra.Command {
	root := newView()
	root.Use, root.Version = "lifegl [PATTERN]", buildVersion()
	root.Long = `lifegl runs Life and its relatives, inherited colours and a random three-state rule, on the GPU,
the CPU or by HashLife.

With no command it opens the window. PATTERN is a file, - for standard input, a built-in
name such as glider (see lifegl list), an apgcode, or a soup of a census such as soup:public0.`
	root.Example = `  lifegl acorn
  lifegl run acorn -g 5206
  lifegl render gosper-gun -g 120 -o gun.gif`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlagError)
	root.SuggestionsMinimumDistance = 2
	cobra.MousetrapHelpText = "" // a double click in Windows Explorer should open the window
	root.AddCommand(newView(), newRun(), newRender(), newIdentify(), newSweep(), newCensus(), newMerge(), newConvert(), newInfo(), newList(), newBench(), newVerify())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	if version == "" {
		return "(devel)"
	}
	return version
}

// say writes a message to standard error.
func say(cmd *cobra.Command, message string) { cmd.PrintErrln("lifegl: " + message) }

func warn(cmd *cobra.Command, about string, warnings []string) {
	for _, warning := range warnings {
		say(cmd, "warning: "+about+": "+warning)
	}
}
