; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x20029000: expected 0xffffffff00000000, got 0x000000ff00000000
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x00000002", "b": "0x20029000"}, "address": "0x20029000", "expected": "0xffffffff00000000", "actual": "0x000000ff00000000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_tfrsi V6_vL32b_ai V6_lvsplatw V6_vand V6_vandvrt V6_vandqrt V6_vS32b_ai; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v32i1 = bitcast
; expect: LLVM 19: crashed: Cannot select: v32i1 = bitcast
; expect: LLVM 22: refuted: wrong code in the lowering of bitcast to an HVX mask
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as hvx_int_to_mask.
target triple = "hexagon-unknown-linux-musl"

define void @f(i32 %a, ptr %b) {
  %v1 = bitcast i32 %a to <32 x i1>
  %v2 = sext <32 x i1> %v1 to <32 x i32>
  store <32 x i32> %v2, ptr %b, align 128
  ret void
}
