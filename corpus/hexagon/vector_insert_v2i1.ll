; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected <0xffff, 0x0000, 0x0000, 0x0000>, got <0x0000, 0x0000, 0x0000, 0x0000>
; signature: wrong result
; counterexample: {"arguments": {"a": "<0x0001, 0x0000, 0x0000, 0x0000>"}, "expected": "<0xffff, 0x0000, 0x0000, 0x0000>", "actual": "<0x0000, 0x0000, 0x0000, 0x0000>"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_tfrpi A2_vcmpheq C2_not A2_combineii C2_mask S2_insertp_rp A4_vcmpbgtui; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.vector.insert
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.vector.insert
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.vector.insert
; expect: native 0: passes
; RUN: backstop replay %s

; The index is scaled by the width of the whole subvector, as in vector_insert_v2i16.
target triple = "hexagon-unknown-linux-musl"

declare <4 x i1> @llvm.vector.insert.v4i1.v2i1(<4 x i1>, <2 x i1>, i64 immarg)

define <4 x i16> @f(<4 x i16> %a) {
  %v1 = icmp ne <4 x i16> %a, zeroinitializer
  %v2 = call <4 x i1> @llvm.vector.insert.v4i1.v2i1(<4 x i1> %v1, <2 x i1> zeroinitializer, i64 2)
  %v3 = sext <4 x i1> %v2 to <4 x i16>
  ret <4 x i16> %v3
}
