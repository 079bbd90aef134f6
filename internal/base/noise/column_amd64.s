#include "textflag.h"

#define XORSHIFT(bits, h) \
	VPSRLQ $bits, h, Y4 \
	VPXOR  Y4, h, h

// AVX2 multiplies only the low halves of its lanes, so the factor comes in two halves.
#define MULTIPLY(low, high, h) \
	VPSHUFD  $0xb1, h, Y4 \
	VPMULUDQ high, h, Y5  \
	VPMULUDQ low, Y4, Y4  \
	VPMULUDQ low, h, h    \
	VPADDQ   Y5, Y4, Y4   \
	VPSLLQ   $32, Y4, Y4  \
	VPADDQ   Y4, h, h

// Each step is made on four vectors in turn, which hides how long its instructions take.
#define XORSHIFT_ALL(bits) XORSHIFT(bits, Y0); XORSHIFT(bits, Y1); XORSHIFT(bits, Y2); XORSHIFT(bits, Y3)
#define MULTIPLY_ALL(low, high) \
	MULTIPLY(low, high, Y0); MULTIPLY(low, high, Y1); MULTIPLY(low, high, Y2); MULTIPLY(low, high, Y3)

#define ADD_CELLS(offset, h) \
	VPSHUFD   $0xb1, h, Y4         \
	VPOR      Y13, h, h            \
	VPMOVZXDQ offset(DI)(CX*4), Y5 \
	VPMULUDQ  Y5, h, h             \
	VPMULUDQ  Y5, Y4, Y4           \
	VPADDQ    h, Y6, Y6            \
	VPADDQ    Y4, Y7, Y7

#define BROADCAST(value, x, y) \
	MOVQ         value, AX \
	VMOVQ        AX, x     \
	VPBROADCASTQ x, y

// func columnSumAVX2(group int64, keys *[32]uint64, rows *[32]uint32) uint64
TEXT ·columnSumAVX2(SB), NOSPLIT, $0-32
	MOVQ keys+8(FP), SI
	MOVQ rows+16(FP), DI
	BROADCAST(group+0(FP), X8, Y8)
	BROADCAST($0xbf58476d1ce4e5b9, X9, Y9)
	BROADCAST($0x94d049bb133111eb, X11, Y11)
	BROADCAST($1, X13, Y13)
	VPSRLQ $32, Y9, Y10
	VPSRLQ $32, Y11, Y12

	// Y6 and Y7 sum the cells times the low and the high halves of their weights.
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7
	XORQ  CX, CX

sixteenRows:
	VPADDQ 0(SI)(CX*8), Y8, Y0
	VPADDQ 32(SI)(CX*8), Y8, Y1
	VPADDQ 64(SI)(CX*8), Y8, Y2
	VPADDQ 96(SI)(CX*8), Y8, Y3
	XORSHIFT_ALL(30)
	MULTIPLY_ALL(Y9, Y10)
	XORSHIFT_ALL(27)
	MULTIPLY_ALL(Y11, Y12)
	XORSHIFT_ALL(31)
	ADD_CELLS(0, Y0)
	ADD_CELLS(16, Y1)
	ADD_CELLS(32, Y2)
	ADD_CELLS(48, Y3)
	ADDQ $16, CX
	CMPQ CX, $32
	JB   sixteenRows

	VPSLLQ       $32, Y7, Y7
	VPADDQ       Y7, Y6, Y6
	VEXTRACTI128 $1, Y6, X7
	VPADDQ       X7, X6, X6
	VPSHUFD      $0x4e, X6, X7
	VPADDQ       X7, X6, X6
	VMOVQ        X6, ret+24(FP)
	VZEROUPPER
	RET
