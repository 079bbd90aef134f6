//go:build cgo

package gpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/patterns"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Load a pattern, step it on the GPU, and read it back.
func Example() {
	file, err := patterns.Load("r-pentomino", patterns.ReadOptions{}) // or a file's path
	check(err)
	device, err := gpu.Open(gpu.Options{})
	check(err)
	defer device.Close()
	world, err := engine.New(device, file.Pattern, engine.Options{})
	check(err)
	defer world.Close()

	check(world.Step(context.Background(), 1103))
	result, err := world.Pattern()
	check(err)
	fmt.Println(result.Cells.Population(), "cells at generation", result.Generation)
	// Output: 116 cells at generation 1103
}
