; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O0
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at @r600.pixel: expected 0x00000002, got 0x00000000
; signature: wrong memory
; counterexample: {"arguments": {"a": "<0x00000000, 0x00000000, 0x00000000, 0x00000000>", "b": "<0x00000000, 0x00000000, 0x00000000, 0x40400000>"}, "address": "@r600.pixel", "expected": "0x00000002", "actual": "0x00000000"}
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O0 %s
; cause: lowering, selection or another pass that always runs; it selects TEX_SAMPLE_C EG_ExportSwz; at -O0
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.r600.texc on r600
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.r600.texc on r600
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.r600.texc on r600
; expect: native 0: passes
; RUN: backstop replay %s

; The spill of %b is dropped. The same bug as block_at_O0.
target triple = "r600--"

declare <4 x float> @llvm.r600.texc(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32)

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_ps void @f(<4 x float> inreg %a, <4 x float> inreg %b) {
  %v1 = call <4 x float> @llvm.r600.texc(<4 x float> %b, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %v1, i32 0, i32 0)
  ret void
}
