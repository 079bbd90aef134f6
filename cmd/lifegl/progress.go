package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// progress is a bar on a terminal, for work that turns out to be long.
type progress struct {
	terminal    *os.File // nil if standard error is not one
	task        string
	done, total int64
	began       time.Time
	bar         *progressbar.ProgressBar
}

func newProgress(cmd *cobra.Command, task string, total int64) *progress {
	p := &progress{task: task, total: total, began: time.Now()}
	if file, ok := cmd.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

func (p *progress) add(n int64) {
	p.done += n
	if p.bar == nil && p.terminal != nil && time.Since(p.began) > 300*time.Millisecond {
		p.bar = progressbar.NewOptions64(p.total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.task),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount(), progressbar.OptionSetWidth(20),
			progressbar.OptionClearOnFinish())
	}
	if p.bar != nil {
		p.bar.Describe(p.task)
		_ = p.bar.Set64(p.done) // a broken terminal must not stop the work
	}
}

// count adds one to a total that was not known at the start.
func (p *progress) count(total int) {
	p.total = int64(total)
	p.add(1)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
