; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x7fc00000, got 0x00000000
; signature: wrong result
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x7fc00000"}, "expected": "0x7fc00000", "actual": "0x00000000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects F2_sfmax; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of select: fminmax
; expect: LLVM 19: refuted: wrong code in the lowering of select: fminmax
; expect: LLVM 22: refuted: wrong code in the lowering of select: fminmax
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as select_olt_f32.
target triple = "hexagon-unknown-linux-musl"

define float @f(float %a, float %b) {
  %v1 = fcmp oge float %a, %b
  %v2 = select i1 %v1, float %a, float %b
  ret float %v2
}
