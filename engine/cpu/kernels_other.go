//go:build !amd64

package cpu

func kernelSets() []*kernelSet { return []*kernelSet{portable} }
