; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: v4i32 = AMDGPUISD::CONST_ADDRESS
; signature: Cannot select: v4i32 = AMDGPUISD::CONST_ADDRESS
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v4i32 = CONST_ADDRESS
; expect: LLVM 19: crashed: Cannot select: v4i32 = CONST_ADDRESS
; expect: LLVM 22: crashed: Cannot select: v4i32 = AMDGPUISD::CONST_ADDRESS
; expect: native 0: passes
; RUN: backstop replay %s

; An indexed load from a constant buffer has no rule once its index folds to a constant.
target triple = "r600--"

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_vs void @f(<4 x i32> inreg %a) {
  %v1 = extractelement <4 x i32> %a, i32 0
  %v2 = and i32 %v1, 1
  %v3 = getelementptr [4 x i8], ptr addrspace(8) getelementptr (i8, ptr addrspace(8) null, i32 352), i32 %v2
  %v4 = load float, ptr addrspace(8) %v3, align 4
  %v5 = insertelement <4 x float> zeroinitializer, float %v4, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v5, i32 0, i32 0)
  ret void
}
