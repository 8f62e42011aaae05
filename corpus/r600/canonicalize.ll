; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: f32 = fcanonicalize
; signature: Cannot select: f32 = fcanonicalize
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: f32 = fcanonicalize
; expect: LLVM 19: crashed: Cannot select: f32 = fcanonicalize
; expect: LLVM 22: crashed: Cannot select: f32 = fcanonicalize
; expect: native 0: passes
; RUN: backstop replay %s

; No rule or expansion for llvm.canonicalize.
target triple = "r600--"

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

declare float @llvm.canonicalize.f32(float)

define amdgpu_vs void @f(<4 x float> inreg %a) {
  %v1 = extractelement <4 x float> %a, i32 0
  %v2 = call float @llvm.canonicalize.f32(float %v1)
  %v3 = insertelement <4 x float> zeroinitializer, float %v2, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v3, i32 0, i32 0)
  ret void
}
