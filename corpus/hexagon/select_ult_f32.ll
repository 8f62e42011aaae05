; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of select: fcmp
; expect: LLVM 19: refuted: wrong code in the lowering of select: fcmp
; expect: LLVM 22: refuted: wrong code in the lowering of select: fcmp
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x7fc00000", "x": "0xffc00000", "y": "0x00000000"}, "expected": "0xffc00000", "actual": "0x00000000"}

; The unordered compare is selected as an ordered one, so a NaN picks the wrong arm.
define float @f(float %a, float %b, float %x, float %y) {
  %c = fcmp ult float %a, %b
  %r = select i1 %c, float %x, float %y
  ret float %r
}
