#include "textflag.h"

// Both kernels keep: DI the next entry, SI the next text, R8 its end, R10 the count of line ends.

// EMIT writes the offsets of the marks among eight bytes, whose bits are the byte register mask. Spare entries follow
// them, which costs less than a branch that cannot be predicted. Y8 has the offset of the first byte, and Y9 eights.
#define EMIT(mask) \
	MOVBLZX   mask, DX; \
	VPMOVZXBD (R9)(DX*8), Y5; \
	VPADDD    Y8, Y5, Y5; \
	VMOVDQU   Y5, (DI); \
	VPADDD    Y9, Y8, Y8; \
	POPCNTL   DX, DX; \
	LEAQ      (DI)(DX*4), DI

// CLASSIFY sets the bits of the marks and of the line ends among 32 bytes.
#define CLASSIFY(at, marks, ends) \
	VMOVDQU   at(SI), Y5; \
	VPOR      Y5, Y4, Y4; \
	VPCMPEQB  Y5, Y2, Y6; \
	VPCMPEQB  Y5, Y3, Y7; \
	VPOR      Y6, Y7, Y6; \
	VPMOVMSKB Y6, ends; \
	VPCMPEQB  Y5, Y0, Y7; \
	VPCMPEQB  Y5, Y1, Y5; \
	VPOR      Y5, Y7, Y7; \
	VPOR      Y6, Y7, Y7; \
	VPMOVMSKB Y7, marks

DATA lineEnds<>+0(SB)/2, $"\n\r"
GLOBL lineEnds<>(SB), RODATA|NOPTR, $2

// func marksAVX2(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)
TEXT ·marksAVX2(SB), NOSPLIT, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         text_base+24(FP), SI
	MOVQ         text_len+32(FP), R8
	ADDQ         SI, R8
	LEAQ         ·bitPlaces(SB), R9
	LEAQ         base+48(FP), AX
	VPBROADCASTD (AX), Y8
	MOVL         $8, AX
	VMOVD        AX, X9
	VPBROADCASTD X9, Y9
	XORL         R10, R10
	LEAQ         a+52(FP), AX
	VPBROADCASTB (AX), Y0
	LEAQ         b+53(FP), AX
	VPBROADCASTB (AX), Y1
	VPBROADCASTB lineEnds<>+0(SB), Y2
	VPBROADCASTB lineEnds<>+1(SB), Y3
	VPXOR        Y4, Y4, Y4

step:
	CLASSIFY(0, AX, BX)
	CLASSIFY(32, CX, DX)
	SHLQ    $32, DX
	ORQ     DX, BX
	POPCNTQ BX, BX
	ADDQ    BX, R10
	EMIT(AL)
	EMIT(AH)
	SHRL    $16, AX
	EMIT(AL)
	EMIT(AH)
	EMIT(CL)
	EMIT(CH)
	SHRL    $16, CX
	EMIT(CL)
	EMIT(CH)
	ADDQ    $64, SI
	CMPQ    SI, R8
	JB      step

	SUBQ      dst_base+0(FP), DI
	SHRQ      $2, DI
	MOVQ      DI, marks+56(FP)
	MOVQ      R10, lineEnds+64(FP)
	VPMOVMSKB Y4, AX
	MOVQ      AX, high+72(FP)
	VZEROUPPER
	RET

DATA positions<>+0(SB)/8, $0x0706050403020100
DATA positions<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA positions<>+16(SB)/8, $0x1716151413121110
DATA positions<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA positions<>+32(SB)/8, $0x2726252423222120
DATA positions<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA positions<>+48(SB)/8, $0x3736353433323130
DATA positions<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL positions<>(SB), RODATA|NOPTR, $64

// WIDEN writes 16 positions, which are bytes of from, as offsets.
#define WIDEN(from, at) \
	VPMOVZXBD from, Z7; \
	VPADDD    Z9, Z7, Z7; \
	VMOVDQU32 Z7, at(DI)

// func marksAVX512(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)
TEXT ·marksAVX512(SB), NOSPLIT, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         text_base+24(FP), SI
	MOVQ         text_len+32(FP), R8
	ADDQ         SI, R8
	MOVL         base+48(FP), R9
	XORL         R10, R10
	MOVBLZX      a+52(FP), AX
	VPBROADCASTB AX, Z0
	MOVBLZX      b+53(FP), AX
	VPBROADCASTB AX, Z1
	VPBROADCASTB lineEnds<>+0(SB), Z2
	VPBROADCASTB lineEnds<>+1(SB), Z3
	VPXORQ       Z4, Z4, Z4
	VMOVDQU64    positions<>(SB), Z8
	VPBROADCASTD R9, Z9
	MOVL         $64, AX
	VPBROADCASTD AX, Z10

step:
	VMOVDQU64     (SI), Z5
	VPORQ         Z5, Z4, Z4
	VPCMPEQB      Z5, Z0, K1
	VPCMPEQB      Z5, Z1, K2
	VPCMPEQB      Z5, Z2, K3
	VPCMPEQB      Z5, Z3, K4
	KORQ          K1, K2, K1
	KORQ          K3, K4, K3
	KORQ          K1, K3, K1
	KMOVQ         K3, BX
	POPCNTQ       BX, BX
	ADDQ          BX, R10
	KMOVQ         K1, CX
	POPCNTQ       CX, CX
	VMOVDQA64     Z8, Z6
	VPCOMPRESSB   Z8, K1, Z6
	WIDEN(X6, 0)
	CMPQ          CX, $16
	JBE           next
	VEXTRACTI32X4 $1, Z6, X7
	WIDEN(X7, 64)
	CMPQ          CX, $32
	JBE           next
	VEXTRACTI32X4 $2, Z6, X7
	WIDEN(X7, 128)
	VEXTRACTI32X4 $3, Z6, X7
	WIDEN(X7, 192)

next:
	LEAQ   (DI)(CX*4), DI
	VPADDD Z10, Z9, Z9
	ADDQ   $64, SI
	CMPQ   SI, R8
	JB     step

	SUBQ     dst_base+0(FP), DI
	SHRQ     $2, DI
	MOVQ     DI, marks+56(FP)
	MOVQ     R10, lineEnds+64(FP)
	VPMOVB2M Z4, K1
	KMOVQ    K1, AX
	MOVQ     AX, high+72(FP)
	VZEROUPPER
	RET
