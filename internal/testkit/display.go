package testkit

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// Display starts an X server of the test's own, and returns its DISPLAY.
func Display(t testing.TB) string {
	t.Helper()
	NeedProgram(t, "Xvfb")
	// With -displayfd the server picks a free number, and prints it once it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	output, err := server.StdoutPipe()
	Must(t, err)
	Must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // it may be gone already
		_ = server.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	Must(t, err)
	return ":" + strings.TrimSpace(number)
}
