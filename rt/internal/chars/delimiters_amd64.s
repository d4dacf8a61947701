#include "textflag.h"

// SPLAT fills a vector with the four bytes of a constant.
#define SPLAT(bytes, vector) \
	MOVL   $bytes, AX;  \
	MOVL   AX, vector;  \
	PSHUFL $0, vector, vector

// SIXTEEN adds to DX the delimiters among the 16 bytes at offset, or among the last 16 (at BX) if those come first.
// Setting bit 1 or bit 0 lets one comparison stand for two delimiters.
#define SIXTEEN(offset) \
	MOVQ     $offset, CX;    \
	CMPQ     CX, BX;         \
	CMOVQGT  BX, CX;         \
	MOVOU    (SI)(CX*1), X0; \
	MOVO     X0, X1;         \
	MOVO     X0, X2;         \
	POR      X3, X1;         \
	PCMPEQB  X4, X1;         \
	PCMPEQB  X5, X2;         \
	POR      X2, X1;         \
	MOVO     X0, X2;         \
	POR      X6, X2;         \
	PCMPEQB  X7, X2;         \
	PCMPEQB  X8, X0;         \
	POR      X2, X1;         \
	POR      X0, X1;         \
	PMOVMSKB X1, AX;         \
	SHLQ     CX, AX;         \
	ORQ      AX, DX

// func vectorDelimiters(block string) uint64
TEXT ·vectorDelimiters(SB), NOSPLIT, $0-24
	MOVQ block_base+0(FP), SI
	MOVQ block_len+8(FP), BX
	SUBQ $16, BX
	XORL DX, DX
	SPLAT(0x02020202, X3)
	SPLAT(0x22222222, X4) // space and "
	SPLAT(0x2a2a2a2a, X5) // *
	SPLAT(0x01010101, X6)
	SPLAT(0x29292929, X7) // ( and )
	SPLAT(0x2c2c2c2c, X8) // ,
	SIXTEEN(0)
	SIXTEEN(16)
	SIXTEEN(32)
	SIXTEEN(48)
	MOVQ DX, ret+16(FP)
	RET
