//go:build !linux

package memory

func roomUnderLimits() int64 { return Unlimited }
