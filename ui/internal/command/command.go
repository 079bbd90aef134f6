// Package command describes what the user can ask for. One registry of commands drives the keys, the
// buttons and their tooltips, the help, and the manual's list.
package command

import (
	"strconv"
	"strings"

	"github.com/lifegl/lifegl/ui/internal/widget"
)

// Group is a heading in the help and the manual.
type Group string

// The groups.
const (
	Mouse     Group = "Mouse"
	Modes     Group = "Modes"
	Tools     Group = "Tools"
	Run       Group = "Run"
	View      Group = "View"
	Edit      Group = "Edit"
	History   Group = "History"
	Selection Group = "Selection"
	Paste     Group = "Parts"
	File      Group = "File"
	Window    Group = "Window"
)

// Groups lists them in the order in which they are shown.
var Groups = []Group{Mouse, Modes, Tools, Run, View, Edit, History, Selection, Paste, File, Window}

// Command is one thing that the user can ask for.
type Command struct {
	Group Group
	Name  string
	// Keys are such as "Ctrl+Shift+Z", "Space" or "X". A symbol such as "]" goes by the
	// character typed, so that it works on any keyboard layout.
	Keys []string
	Help string
	Also string // more words that a search finds it by
	// When, if set, returns why the command does not apply now. It runs often, so it must be cheap.
	// A key goes to the first command whose When returns nil, and else to the one that has no When.
	When func() error
	// Repeats makes the command go on acting while its key is held.
	Repeats bool
	// Do is nil for a mouse gesture, which is listed only for the help.
	Do func()

	listedAs *Command // the one line of help for all the commands that Arrows or Digits made together
}

// Require helps to write a When. It returns nil if the condition holds, and else the reason.
func Require(condition bool, reason error) error {
	if condition {
		return nil
	}
	return reason
}

// Refusal returns why the command does not apply now, or nil.
func (c Command) Refusal() error {
	if c.When == nil {
		return nil
	}
	return c.When()
}

// KeyText lists the keys for people.
func (c Command) KeyText() string { return strings.Join(c.Keys, " or ") }

// Tip is the tooltip of a control that runs the command.
func (c Command) Tip() widget.Tip { return widget.Tip{Text: c.Help, Keys: c.KeyText()} }

// Arrows makes a repeating command for each arrow key, with a prefix such as "Shift+".
func Arrows(all Command, prefix string, do func(dx, dy int64)) []Command {
	all.Keys = []string{prefix + "Arrows"}
	all.Repeats = true
	return []Command{
		all.variant("left", prefix+"Left", func() { do(-1, 0) }),
		all.variant("right", prefix+"Right", func() { do(1, 0) }),
		all.variant("up", prefix+"Up", func() { do(0, -1) }),
		all.variant("down", prefix+"Down", func() { do(0, 1) }),
	}
}

// Digits makes a command for each digit key.
func Digits(all Command, do func(digit uint8)) (commands []Command) {
	all.Keys = []string{"0 to 9"}
	for digit := range uint8(10) {
		key := strconv.Itoa(int(digit))
		commands = append(commands, all.variant(key, key, func() { do(digit) }))
	}
	return commands
}

// variant returns one of the commands that the help lists as c.
func (c *Command) variant(suffix, key string, do func()) Command {
	return Command{
		Group:    c.Group,
		Name:     c.Name + " " + suffix,
		Keys:     []string{key},
		Help:     c.Help,
		Also:     c.Also,
		When:     c.When,
		Repeats:  c.Repeats,
		Do:       do,
		listedAs: c,
	}
}
