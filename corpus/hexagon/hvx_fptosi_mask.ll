; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv68,+hvx-length128b -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: v32i1 = fp_to_sint
; signature: Cannot select: v32i1 = fp_to_sint
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv68,+hvx-length128b -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v32i1 = fp_to_sint
; expect: LLVM 19: crashed: Cannot select: v32i1 = fp_to_sint
; expect: LLVM 22: crashed: Cannot select: v32i1 = fp_to_sint
; expect: native 0: undecided
; RUN: backstop replay %s

; No rule converts HVX floats to a mask.
target triple = "hexagon-unknown-linux-musl"

define <16 x i1> @f(<16 x float> %a) {
  %v1 = fptosi <16 x float> %a to <16 x i1>
  ret <16 x i1> %v1
}
