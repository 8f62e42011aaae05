; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=r600 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of sitofp on r600: int
; expect: LLVM 19: refuted: wrong code in the lowering of sitofp on r600: int
; expect: LLVM 22: refuted: wrong code in the lowering of sitofp on r600: int
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "<0x25faf6b0, 0x00000000, 0x00000000, 0x00000000>"}, "address": "@r600.pixel", "expected": "0x4c97ebdb", "actual": "0x00000000"}

; The first generation shifts only in the trans slot (Mesa, r600_isa.c), so the result is in PS. The
; next group reads PV.
target triple = "r600--"

define amdgpu_ps void @f(<4 x i32> inreg %a) {
  %x = extractelement <4 x i32> %a, i32 0
  %shifted = ashr i32 %x, 3
  %f = sitofp i32 %shifted to float
  %r = insertelement <4 x float> zeroinitializer, float %f, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 0, i32 0)
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
