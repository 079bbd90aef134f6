//go:build unix

package main

import (
	"os"
	"syscall"
)

// otherStopSignals end a C program, and are how schedulers warn of a time limit.
var otherStopSignals = []os.Signal{syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGALRM, syscall.SIGXCPU, syscall.SIGABRT}
