; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: intrinsic %llvm.r600.txl
; signature: Cannot select: intrinsic %llvm.r600.txl
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: intrinsic %llvm.r600.txl
; expect: LLVM 19: crashed: Cannot select: intrinsic %llvm.r600.txl
; expect: LLVM 22: crashed: Cannot select: intrinsic %llvm.r600.txl
; expect: native 0: passes
; RUN: backstop replay %s

; Of the texture intrinsics, only llvm.r600.tex and llvm.r600.texc are lowered.
target triple = "r600--"

declare <4 x float> @llvm.r600.txl(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32)

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_ps void @f() {
  %v1 = call <4 x float> @llvm.r600.txl(<4 x float> zeroinitializer, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %v1, i32 0, i32 0)
  ret void
}
