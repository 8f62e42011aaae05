; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected <0x01, 0x01, poison, 0x01>, got <0x01, 0x01, 0x00, 0x03>
; signature: wrong result
; counterexample: {"arguments": {"a": "<0x00, 0x00, 0xf7, 0x00>"}, "expected": "<0x01, 0x01, poison, 0x01>", "actual": "<0x01, 0x01, 0x00, 0x03>"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_zxtb A2_tfrsi S2_lsr_r_r S2_extractu S2_asl_i_r_or A2_combine_ll; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of a vector with a poison lane
; expect: LLVM 19: refuted: wrong code in the lowering of a vector with a poison lane
; expect: LLVM 22: refuted: wrong code in the lowering of a vector with a poison lane
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as lshr_v4i8_poison_lane.
target triple = "hexagon-unknown-linux-musl"

define <4 x i8> @f(<4 x i8> %a) {
  %v1 = ashr <4 x i8> splat (i8 1), %a
  ret <4 x i8> %v1
}
