// Package shaders embeds lifegl's GLSL.
package shaders

import "embed"

// Files holds the sources. Their names and interfaces follow the engine, and
// change with it.
//
//go:embed *.comp *.vert *.frag *.glsl
var Files embed.FS
