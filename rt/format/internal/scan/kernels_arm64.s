#include "textflag.h"

// R0 is the next entry, R1 the next text, R2 its end, R3 its offset, and R4 the count of line ends.

// CLASSIFY leaves in v each mark's bit within its group of eight bytes, and counts line ends in V6.
#define CLASSIFY(v) \
	VORR  v.B16, V4.B16, V4.B16; \
	VCMEQ v.B16, V2.B16, V20.B16; \
	VCMEQ v.B16, V3.B16, V21.B16; \
	VORR  V20.B16, V21.B16, V20.B16; \
	VSUB  V20.B16, V6.B16, V6.B16; \
	VCMEQ v.B16, V0.B16, V21.B16; \
	VCMEQ v.B16, V1.B16, v.B16; \
	VORR  V20.B16, V21.B16, V20.B16; \
	VORR  V20.B16, v.B16, v.B16; \
	VAND  V5.B16, v.B16, v.B16

// EMIT writes the offset of the lowest bit of R5, and clears that bit. With no bit left it writes a spare entry,
// which costs less than a branch that cannot be predicted.
#define EMIT \
	RBIT   R5, R6; \
	CLZ    R6, R6; \
	ADD    R3, R6; \
	MOVW.P R6, 4(R0); \
	SUB    $1, R5, R6; \
	AND    R6, R5

// func marksNEON(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)
TEXT ·marksNEON(SB), NOSPLIT, $0-80
	MOVD  dst_base+0(FP), R0
	MOVD  text_base+24(FP), R1
	MOVD  text_len+32(FP), R2
	ADD   R1, R2
	MOVW  base+48(FP), R3
	MOVD  ZR, R4
	MOVBU a+52(FP), R5
	VDUP  R5, V0.B16
	MOVBU b+53(FP), R5
	VDUP  R5, V1.B16
	VMOVI $10, V2.B16
	VMOVI $13, V3.B16
	VMOVI $0, V4.B16
	MOVD  $0x8040201008040201, R5
	VDUP  R5, V5.D2

step:
	VLD1.P  64(R1), [V16.B16, V17.B16, V18.B16, V19.B16]
	VMOVI   $0, V6.B16
	CLASSIFY(V16)
	CLASSIFY(V17)
	CLASSIFY(V18)
	CLASSIFY(V19)
	VUADDLV V6.B16, V6
	VMOV    V6.H[0], R6
	ADD     R6, R4
	VADDP   V17.B16, V16.B16, V16.B16
	VADDP   V19.B16, V18.B16, V18.B16
	VADDP   V18.B16, V16.B16, V16.B16
	VADDP   V16.B16, V16.B16, V16.B16
	VMOV    V16.D[0], R5
	VCNT    V16.B8, V16.B8
	VUADDLV V16.B8, V16
	VMOV    V16.H[0], R7
	ADD     R7<<2, R0, R7

emit:
	EMIT; EMIT; EMIT; EMIT
	EMIT; EMIT; EMIT; EMIT
	CBNZ R5, emit

	MOVD R7, R0
	ADD  $64, R3
	CMP  R2, R1
	BLO  step

	MOVD dst_base+0(FP), R5
	SUB  R5, R0
	LSR  $2, R0
	MOVD R0, marks+56(FP)
	MOVD R4, lineEnds+64(FP)
	VMOV V4.D[0], R5
	VMOV V4.D[1], R6
	ORR  R6, R5
	AND  $0x8080808080808080, R5
	MOVD R5, high+72(FP)
	RET
