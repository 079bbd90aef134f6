package glhook

import (
	"slices"
	"strings"
)

var softwareRenderers = []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}

// IsSoftware reports whether the renderer of that name runs on the processor, whatever it pretends.
func IsSoftware(renderer string) bool {
	name := strings.ToLower(renderer)
	return slices.ContainsFunc(softwareRenderers, func(known string) bool { return strings.Contains(name, known) })
}
