//go:build cgo

package gpu

// Drivers of hybrid laptops look for these exports, and then pick the fast GPU.

/*
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"
