//go:build !unix

package main

import "os"

var otherStopSignals []os.Signal
