package cpu

// These are in a file of no architecture, so that any host remakes the code of both.

//go:generate go run ./internal/avogen -out vector_amd64.s -stubs vector_amd64.go -pkg cpu
//go:generate go run ./internal/neongen
