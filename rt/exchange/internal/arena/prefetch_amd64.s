//go:build !purego

#include "textflag.h"

// func prefetch(addresses []Address, offset uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-32
	MOVQ  addresses_base+0(FP), SI
	MOVQ  addresses_len+8(FP), CX
	MOVQ  offset+24(FP), DX
	TESTQ CX, CX
	JZ    done

next:
	MOVQ       (SI), AX
	PREFETCHT0 (AX)
	PREFETCHT0 (AX)(DX*1)
	ADDQ       $8, SI
	DECQ       CX
	JNZ        next

done:
	RET
