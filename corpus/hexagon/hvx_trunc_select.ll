; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv68,+hvx-length128b -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x20055048: expected 0x0000000000000000, got 0x0000000006206200
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x200bf000", "b": "0x20029000", "c": "0x2007e000", "d": "0x20055000"}, "memory": [{"address": "0x20029000", "bytes": "02 00 00 00 02 00 00 00 02 00 00 00 01 00 00 00 02 00 00 00 00 00 00 00 02 00 00 00 01 00 00 00 01 00 00 00 01 00 00 00 00 00 00 00 b8 c6 cd 3f 01 00 00 00 00 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00 01 00 00 00 01 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00 01 00 00 00 01 00 00 00 02 00 00 00 01 00 00 00 00 00 00 00 02 00 00 00 01 00 00 00 00 00 00 00 02 00 00 00", "after_calls": 0}, {"address": "0x2007e000", "bytes": "02 00 00 00 01 00 00 00 02 00 00 00 02 00 00 00 01 00 00 00 02 00 00 00 02 00 00 00 01 00 00 00 00 00 00 00 02 00 00 00 02 00 00 00 02 00 00 00 01 00 00 00 00 00 00 00 00 00 00 00 01 00 00 00 02 00 00 00 00 00 80 3f 85 62 20 06 02 00 00 00 00 00 00 00 01 00 00 00 01 00 00 00 00 00 00 00 02 00 00 00 02 00 00 00 02 00 00 00 00 00 00 00 00 e0 0d 20 00 00 00 00 01 00 00 00 01 00 00 00", "after_calls": 0}, {"address": "0x200bf000", "bytes": "01 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 01 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00 00 00 80 3f 02 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 02 00 00 00 02 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00 00 00 01 20 02 00 00 00 02 00 00 00 00 00 00 00", "after_calls": 0}], "address": "0x20055048", "expected": "0x0000000000000000", "actual": "0x0000000006206200"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv68,+hvx-length128b -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects V6_vL32b_ai A2_tfrsi V6_vandvrt V6_vmux V6_vS32b_ai; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of trunc to an HVX mask
; expect: LLVM 19: refuted: wrong code in the lowering of trunc to an HVX mask
; expect: LLVM 22: refuted: wrong code in the lowering of trunc to an HVX mask
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as hvx_trunc_to_mask.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr align 128 %a, ptr %b, ptr %c, ptr %d) {
  %v1 = load <32 x i32>, ptr %b, align 128
  %v2 = trunc <32 x i32> %v1 to <32 x i1>
  %v3 = load <32 x float>, ptr %c, align 128
  %v4 = load <32 x float>, ptr %a, align 128
  %v5 = select <32 x i1> %v2, <32 x float> %v4, <32 x float> %v3
  store <32 x float> %v5, ptr %d, align 128
  ret void
}
