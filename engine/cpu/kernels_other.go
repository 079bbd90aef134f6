//go:build !amd64 && !arm64

package cpu

func kernelSets() []*kernelSet { return []*kernelSet{portable} }
