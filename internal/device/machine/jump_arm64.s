#include "textflag.h"

// func jump(entry uintptr, bases *[]byte, length int)
TEXT ·jump(SB), NOSPLIT|NOFRAME, $0-24
	MOVD entry+0(FP), R9
	MOVD bases+8(FP), R5
	MOVD length+16(FP), R7
	MOVD 0(R5), R0
	MOVD 24(R5), R1
	MOVD 48(R5), R2
	MOVD 72(R5), R3
	MOVD 96(R5), R4
	MOVD 144(R5), R6
	MOVD 120(R5), R5
	JMP  (R9)
