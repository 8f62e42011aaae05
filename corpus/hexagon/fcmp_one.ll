; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code for fcmp one float
; expect: LLVM 19: refuted: wrong code for fcmp one float
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x7fc00000"}, "expected": "0x00000000", "actual": "0x00000001"}

; Ordered not-equal is true for a NaN.
define i32 @f(float %a, float %b) {
  %c = fcmp one float %a, %b
  %r = zext i1 %c to i32
  ret i32 %r
}
