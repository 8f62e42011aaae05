; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: v4f32 = insert_subvector
; signature: Cannot select: v4f32 = insert_subvector
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v4f32 = insert_subvector
; expect: LLVM 19: crashed: Cannot select: v4f32 = insert_subvector
; expect: LLVM 22: crashed: Cannot select: v4f32 = insert_subvector
; expect: native 0: passes
; RUN: backstop replay %s

; No rule or expansion for inserting a short vector into a longer one.
target triple = "r600--"

declare <4 x float> @llvm.vector.insert.v4f32.v2f32(<4 x float>, <2 x float>, i64 immarg)

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_ps void @f() {
  %v1 = call <4 x float> @llvm.vector.insert.v4f32.v2f32(<4 x float> zeroinitializer, <2 x float> zeroinitializer, i64 2)
  call void @llvm.r600.store.swizzle(<4 x float> %v1, i32 0, i32 0)
  ret void
}
