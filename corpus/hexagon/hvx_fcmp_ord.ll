; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv68,+hvx-length128b -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x20061000: expected 0xffffffff00000002, got 0x0000000100000002
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x200c1000", "b": "0x20061000", "c": "0x20030000"}, "memory": [{"address": "0x20030000", "bytes": "00 40 07 20 ff ff ff ff 01 00 00 00 ff ff ff ff 03 00 00 00 03 00 00 00 01 00 00 00 00 00 00 00 fe ff ff ff 94 3a 0a 01 00 00 00 00 04 00 00 00 ff ff ff ff ff ff ff ff 00 90 07 20 02 00 00 00 ff ff ff ff 03 00 00 00 05 00 00 00 02 00 00 00 00 00 00 00 04 00 00 00 05 00 00 00 ff ff ff ff ff ff ff ff 01 00 00 00 ff ff ff ff ff ff ff ff 01 00 00 00 02 00 00 00 04 00 00 00 01 00 00 00", "after_calls": 0}, {"address": "0x200c1000", "bytes": "02 00 00 00 01 00 00 00 05 00 00 00 00 00 00 00 04 00 00 00 03 00 00 00 00 20 0a 20 05 00 00 00 05 00 00 00 03 00 00 00 76 cb dc 19 03 00 00 00 fe 98 3d 6f 00 00 00 00 00 00 00 00 05 00 00 00 fe ff ff ff fe ff ff ff 04 00 00 00 fe ff ff ff 03 00 00 00 00 40 0a 20 03 00 00 00 04 00 00 00 00 00 00 00 04 00 00 00 02 00 00 00 00 e0 0e 20 03 00 00 00 00 e0 07 20 05 00 00 00 00 00 00 00", "after_calls": 0}], "address": "0x20061000", "expected": "0xffffffff00000002", "actual": "0x0000000100000002"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv68,+hvx-length128b -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects V6_vL32b_ai V6_veqw V6_veqw_and V6_vmux V6_vS32b_ai; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v32i1 = setcc
; expect: LLVM 19: crashed: Cannot select: v32i1 = setcc
; expect: LLVM 22: refuted: wrong code in the lowering of fcmp of an HVX vector: vcmp.eq
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as hvx_fcmp_uno_nan.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a, ptr %b, ptr %c) {
  %v1 = load <32 x float>, ptr %c, align 128
  %v2 = load <32 x float>, ptr %a, align 128
  %v3 = fcmp ord <32 x float> %v1, %v2
  %v4 = select <32 x i1> %v3, <32 x float> %v2, <32 x float> %v1
  store <32 x float> %v4, ptr %b, align 128
  ret void
}
