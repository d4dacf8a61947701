#include "go_asm.h"
#include "textflag.h"

#define EVERY_LANE(name, value) \
	DATA name<>+0(SB)/8, $value \
	DATA name<>+8(SB)/8, $value \
	DATA name<>+16(SB)/8, $value \
	DATA name<>+24(SB)/8, $value \
	GLOBL name<>(SB), RODATA|NOPTR, $32

// A byte is first xored with '0', which turns digits into their values, a minus into 0x1d and a point into 0x1e.
EVERY_LANE(zeroChars, 0x3030303030303030)
EVERY_LANE(minus, 0x1d)
EVERY_LANE(points, 0x1e1e1e1e1e1e1e1e)
EVERY_LANE(lowByte, 0xff)
EVERY_LANE(ones, 0x0101010101010101)
EVERY_LANE(nines, 0x0909090909090909)
EVERY_LANE(one, 1)
EVERY_LANE(eight, 8)
EVERY_LANE(tens, 0x010a010a010a010a)
EVERY_LANE(hundreds, 0x0001006400010064)
EVERY_LANE(tenThousand, 10000)
EVERY_LANE(lowHalf, 0xffffffff)
// A small integer in the low bits of 2^52 is that double plus 2^52.
EVERY_LANE(twoTo52, 0x4330000000000000)

DATA powers<>+0(SB)/4, $1
DATA powers<>+4(SB)/4, $10
DATA powers<>+8(SB)/4, $100
DATA powers<>+12(SB)/4, $1000
DATA powers<>+16(SB)/4, $10000
DATA powers<>+20(SB)/4, $100000
DATA powers<>+24(SB)/4, $1000000
DATA powers<>+28(SB)/4, $10000000
GLOBL powers<>(SB), RODATA|NOPTR, $32

// func shortAVX2(numbers []float64, texts *Texts) (longer bool)
TEXT ·shortAVX2(SB), NOSPLIT, $0-33
	MOVQ    numbers_base+0(FP), DI
	MOVQ    numbers_len+8(FP), CX
	MOVQ    texts+24(FP), SI
	VPXOR   Y14, Y14, Y14
	VMOVDQU eight<>(SB), Y13
	VMOVDQU twoTo52<>(SB), Y12
	VMOVDQU powers<>(SB), Y11
	VMOVDQU one<>(SB), Y10

step:
	// Y0 is the text and Y1 its length. Y2 marks a minus, which becomes a leading zero.
	VMOVDQU  Texts_Heads(SI), Y0
	VMOVDQU  Texts_Lengths(SI), Y1
	VPXOR    zeroChars<>(SB), Y0, Y0
	VPAND    lowByte<>(SB), Y0, Y2
	VPCMPEQQ minus<>(SB), Y2, Y2
	VPAND    minus<>(SB), Y2, Y3
	VPXOR    Y3, Y0, Y0

	// Move the last byte to the top, which drops what lies after the text.
	VPSUBQ  Y1, Y13, Y3
	VPSLLQ  $3, Y3, Y3
	VPSLLVQ Y3, Y0, Y0

	// Y4 marks a text with no point. Otherwise Y5 covers the bytes before the first one, and Y6 that byte too.
	VPCMPEQB points<>(SB), Y0, Y3
	VPCMPEQQ Y14, Y3, Y4
	VPSUBQ   Y10, Y3, Y5
	VPANDN   Y5, Y3, Y5
	VPANDN   Y5, Y4, Y5
	VPSLLQ   $8, Y5, Y6
	VPOR     lowByte<>(SB), Y6, Y6
	VPANDN   Y6, Y4, Y6

	// Move the whole part up over the point.
	VPAND  Y5, Y0, Y5
	VPSLLQ $8, Y5, Y5
	VPANDN Y0, Y6, Y0
	VPOR   Y5, Y0, Y0

	// Y7 marks what is readable: only digits are left, there is one, and the text fits the word.
	VPSUBUSB nines<>(SB), Y0, Y7
	VPCMPEQQ Y14, Y7, Y7
	VPADDQ   Y2, Y1, Y8
	VPSUBQ   Y4, Y8, Y8
	VPCMPGTQ Y10, Y8, Y8
	VPAND    Y8, Y7, Y7
	VPCMPGTQ Y13, Y1, Y8
	VPANDN   Y7, Y8, Y7

	// Join the digits in pairs, fours and eights.
	VPMADDUBSW tens<>(SB), Y0, Y0
	VPMADDWD   hundreds<>(SB), Y0, Y0
	VPSRLQ     $32, Y0, Y3
	VPMULUDQ   tenThousand<>(SB), Y0, Y0
	VPADDQ     Y3, Y0, Y0
	VPOR       Y12, Y0, Y0
	VSUBPD     Y12, Y0, Y0

	// Divide by ten for each digit after the point. A quotient of two exact doubles is rounded correctly.
	VPOR    Y4, Y6, Y6
	VPANDN  ones<>(SB), Y6, Y6
	VPSADBW Y14, Y6, Y6
	VPERMD  Y11, Y6, Y6
	VPAND   lowHalf<>(SB), Y6, Y6
	VPOR    Y12, Y6, Y6
	VSUBPD  Y12, Y6, Y6
	VDIVPD  Y6, Y0, Y0

	// Set the sign, or every bit for NaN.
	VPSLLQ   $63, Y2, Y2
	VPOR     Y2, Y0, Y0
	VPCMPEQQ Y14, Y7, Y7
	VPOR     Y7, Y0, Y0
	VMOVDQU  Y0, (DI)

	ADDQ $32, SI
	ADDQ $32, DI
	SUBQ $4, CX
	JG   step
	MOVB $0, longer+32(FP)
	VZEROUPPER
	RET
