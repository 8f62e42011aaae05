; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at @r600.pixel+4: expected 0x80000000, got 0x00000000
; signature: wrong memory
; counterexample: {"arguments": {}, "address": "@r600.pixel+4", "expected": "0x80000000", "actual": "0x00000000"}
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; it selects MOV EG_ExportSwz; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of an export of 0x80000000 on r600
; expect: LLVM 19: refuted: wrong code in the lowering of an export of 0x80000000 on r600
; expect: LLVM 22: refuted: wrong code in the lowering of an export of 0x80000000 on r600
; expect: native 0: passes
; RUN: backstop replay %s

; An export's lane of -0.0 becomes the select for 0, which is +0.0.
target triple = "r600--"

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_ps void @f() {
  call void @llvm.r600.store.swizzle(<4 x float> <float 1.000000e+00, float -0.000000e+00, float 5.000000e-01, float 0x43E0000000000000>, i32 0, i32 0)
  ret void
}
