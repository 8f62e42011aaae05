; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv68 -mattr=+hvxv68,+hvx-length128b,+hvx-ieee-fp,-hvx-qfloat -O2
; counterexample: {"arguments": {"a": "0x200bf000"}, "memory": [{"address": "0x200bf000", "bytes": "00 f0 09 20 00 70 08 20 00 70 02 20 00 f0 06 20 00 00 0d 20 00 50 09 20 00 00 04 20 00 40 0c 20 00 d0 09 20 00 a0 04 20 00 b0 00 20 00 c0 0e 20 00 00 00 00 00 d0 07 20 00 d0 0d 20 00 d0 03 20 00 10 09 20 00 a0 01 20 00 30 05 20 00 00 00 00 00 00 00 00 00 50 08 20 00 b0 0e 20 01 00 00 00 00 20 0a 20 00 00 05 20 00 60 06 20 00 10 0e 20 00 c0 0e 20 00 90 03 20 56 e2 7e b3 00 b0 05 20 02 00 00 00 00 e0 08 20 00 60 04 20 00 f0 02 20 00 70 06 20 00 c0 09 20 b8 54 9e 1b 00 b0 09 20 00 80 0b 20 00 30 06 20 4f f7 d2 42 00 e0 02 20 00 00 0a 20 00 10 0d 20 03 00 00 00 03 00 00 00 00 00 07 20 00 e0 00 20 02 00 00 00 00 60 0e 20 00 00 80 3f 00 00 03 20 00 b0 05 20 00 c0 0c 20 02 00 00 00 00 c0 04 20 06 f3 ae 72 00 f0 01 20 00 40 05 20 00 e0 0b 20 00 90 04 20 00 b0 01 20", "after_calls": 0}], "address": "0x200bf010", "expected": "0x0000000000000000", "actual": "0x0000569800000000"}
; expect: LLVM 16: refuted: wrong code in the lowering of fptrunc to an HVX vector
; expect: LLVM 19: refuted: wrong code in the lowering of fptrunc to an HVX vector
; expect: LLVM 22: refuted: wrong code in the lowering of fptrunc to an HVX vector
; expect: native 0: undecided
; RUN: backstop replay %s

; The two halves of the operand change places.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a) {
  %x = load <64 x float>, ptr %a, align 128
  %r = fptrunc <64 x float> %x to <64 x half>
  store <64 x half> %r, ptr %a, align 128
  ret void
}
