; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x7fa47d56, got 0x00000000
; signature: wrong result
; counterexample: {"arguments": {"a": "0x7fa47d56"}, "expected": "0x7fa47d56", "actual": "0x00000000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_tfrsi F2_sfmin; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of select: fminmax
; expect: LLVM 19: refuted: wrong code in the lowering of select: fminmax
; expect: LLVM 22: refuted: wrong code in the lowering of select: fminmax
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as select_olt_f32.
target triple = "hexagon-unknown-linux-musl"

define float @f(float %a) {
  %v1 = fcmp ogt float %a, 0.000000e+00
  %v2 = select i1 %v1, float 0.000000e+00, float %a
  ret float %v2
}
