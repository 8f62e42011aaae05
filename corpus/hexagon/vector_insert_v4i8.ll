; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected <0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>, got <0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xf8>
; signature: wrong result
; counterexample: {"arguments": {"a": "<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xf8>"}, "expected": "<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>", "actual": "<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xf8>"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_tfrsi A4_combineir S2_insertp_rp; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.vector.insert
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.vector.insert
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.vector.insert
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as vector_insert_v2i16.
target triple = "hexagon-unknown-linux-musl"

declare <8 x i8> @llvm.vector.insert.v8i8.v4i8(<8 x i8>, <4 x i8>, i64 immarg)

define <8 x i8> @f(<8 x i8> %a) {
  %v1 = call <8 x i8> @llvm.vector.insert.v8i8.v4i8(<8 x i8> %a, <4 x i8> zeroinitializer, i64 4)
  ret <8 x i8> %v1
}
