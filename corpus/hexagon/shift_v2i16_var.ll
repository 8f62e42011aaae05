; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected <0x0000, 0x0002>, got <0x0000, 0x0001>
; signature: wrong result
; counterexample: {"arguments": {"a": "<0x0000, 0x0002>", "b": "0x0000"}, "expected": "<0x0000, 0x0002>", "actual": "<0x0000, 0x0001>"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects S2_asr_i_vh; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of a shift of a short vector by a splat
; expect: LLVM 19: refuted: wrong code in the lowering of a shift of a short vector by a splat
; expect: LLVM 22: refuted: wrong code in the lowering of a shift of a short vector by a splat
; expect: native 0: passes
; RUN: backstop replay %s

; The rule passes the amount's register to the form that takes an immediate.
target triple = "hexagon-unknown-linux-musl"

define <2 x i16> @f(<2 x i16> %a, i16 %b) {
  %v1 = insertelement <2 x i16> zeroinitializer, i16 %b, i32 0
  %v2 = shufflevector <2 x i16> %v1, <2 x i16> zeroinitializer, <2 x i32> zeroinitializer
  %v3 = ashr <2 x i16> %a, %v2
  ret <2 x i16> %v3
}
