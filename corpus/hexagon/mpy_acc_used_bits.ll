; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code for llvm.hexagon.M2.mpy.acc.hh.s0, or i32
; expect: LLVM 19: refuted: wrong code for llvm.hexagon.M2.mpy.acc.hh.s0, or i32
; expect: LLVM 22: refuted: wrong code from the pass 'hexagon-bit-simplify': mpy
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x00000000", "c": "0x00000000"}, "expected": "0x00000001", "actual": "0x00000000"}

; Bit simplification takes the accumulator of a product of halves for its first factor, and so
; drops what changes only the other half.
target triple = "hexagon-unknown-linux-musl"

declare i32 @llvm.hexagon.M2.mpy.acc.hh.s0(i32, i32, i32)

define i32 @f(i32 %a, i32 %b, i32 %c) {
  %odd = or i32 %a, 1
  %r = call i32 @llvm.hexagon.M2.mpy.acc.hh.s0(i32 %odd, i32 %b, i32 %c)
  ret i32 %r
}
