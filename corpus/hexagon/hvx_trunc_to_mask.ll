; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O0
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x20029000: expected 0x00000000ffffffff, got 0x00000000000000ff
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x200b9000", "b": "0x20029000"}, "memory": [{"address": "0x200b9000", "bytes": "01 00 00 00 02 00 00 00 02 00 00 00 00 00 80 3f 01 00 00 00 61 3e b0 71 01 00 00 00 02 00 00 00 00 00 00 00 00 00 80 3f 02 00 00 00 02 00 00 00 02 00 00 00 00 50 02 20 00 f0 02 20 02 00 00 00 00 00 00 00 00 d0 06 20 00 00 00 00 5a c1 95 38 02 00 00 00 01 00 00 00 01 00 00 00 02 00 00 00 02 00 00 00 00 00 80 3f 02 00 00 00 01 00 00 00 01 00 00 00 02 00 00 00 00 00 00 00 00 00 00 00", "after_calls": 0}], "address": "0x20029000", "expected": "0x00000000ffffffff", "actual": "0x00000000000000ff"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O0 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects V6_vL32b_ai A2_tfrsi V6_vandvrt V6_pred_and V6_vandqrt V6_vS32b_ai; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of trunc to an HVX mask
; expect: LLVM 19: refuted: wrong code in the lowering of trunc to an HVX mask
; expect: LLVM 22: refuted: wrong code in the lowering of trunc to an HVX mask
; expect: native 0: passes
; RUN: backstop replay %s

; The rule for trunc tests bit 0 of every byte, where it should give the lane's bit 0 to all its bytes.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr align 128 %a, ptr %b) {
  %v1 = load <32 x i32>, ptr %a, align 128
  %v2 = trunc <32 x i32> %v1 to <32 x i1>
  %v3 = and <32 x i1> %v2, <i1 true, i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 true, i1 true, i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 true, i1 true, i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 true, i1 true, i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 true>
  %v4 = sext <32 x i1> %v3 to <32 x i32>
  store <32 x i32> %v4, ptr %b, align 128
  ret void
}
