#include "textflag.h"

// func jump(entry uintptr, bases *[]byte, length int)
TEXT ·jump(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ entry+0(FP), R9
	MOVQ bases+8(FP), DI
	MOVQ length+16(FP), R8
	MOVQ 0(DI), AX
	MOVQ 24(DI), CX
	MOVQ 48(DI), DX
	MOVQ 72(DI), BX
	MOVQ 96(DI), SI
	MOVQ 144(DI), R10
	MOVQ 120(DI), DI
	JMP  R9
