; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of select: fminmax
; expect: LLVM 19: refuted: wrong code in the lowering of select: fminmax
; expect: LLVM 22: refuted: wrong code in the lowering of select: fminmax
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x7fc00000"}, "expected": "0x7fc00000", "actual": "0x00000000"}

; Selected as sfmin, which drops a NaN that the select must return.
define float @f(float %a, float %b) {
  %c = fcmp olt float %a, %b
  %r = select i1 %c, float %a, float %b
  ret float %r
}
