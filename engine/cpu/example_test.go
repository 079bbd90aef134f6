package cpu_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/patterns"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Fly a glider on the processor, and write it as RLE.
func Example() {
	file, err := patterns.Read(strings.NewReader("bo$2bo$3o!"), "glider", patterns.ReadOptions{})
	check(err)
	world, err := engine.New(cpu.New(), file.Pattern, engine.Options{})
	check(err)
	defer world.Close()

	check(world.Step(context.Background(), 4000))
	result, err := world.Pattern()
	check(err)
	_, err = patterns.Write(os.Stdout, ".rle", result)
	check(err)
	// Output:
	// #CXRLE Pos=1000,1000 Gen=4000
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}
