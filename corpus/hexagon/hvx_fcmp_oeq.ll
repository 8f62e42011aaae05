; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv68,+hvx-length128b,+hvx-qfloat -O2
; expect: LLVM 16: refuted: wrong code in the lowering of fcmp of an HVX vector: vcmp.eq
; expect: LLVM 19: refuted: wrong code in the lowering of fcmp of an HVX vector: vcmp.eq
; expect: LLVM 22: refuted: wrong code in the lowering of fcmp of an HVX vector: vcmp.eq
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x00000000"}, "memory": [{"address": "@g", "bytes": "03 00 00 00 00 00 80 3f 00 00 00 00 ff ff ff ff", "after_calls": 0}], "address": "@g+8", "expected": "0x00000000ffffffff", "actual": "0xffffffffffffffff"}

; Floats are compared as integers, so a NaN equals itself and the two zeros differ.
@g = global <32 x i32> zeroinitializer, align 128

define i32 @f(i32 %a, i32 %b) {
  store volatile i32 %a, ptr @g
  %x = load volatile <32 x float>, ptr @g
  store volatile i32 %b, ptr @g
  %y = load volatile <32 x float>, ptr @g
  %c = fcmp oeq <32 x float> %x, %y
  %s = sext <32 x i1> %c to <32 x i32>
  store volatile <32 x i32> %s, ptr @g
  %r = load volatile i32, ptr @g
  ret i32 %r
}
