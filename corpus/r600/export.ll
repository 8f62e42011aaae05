; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R6: two exports of one type; only the last is marked done.
define amdgpu_ps void @f(<4 x float> inreg %a, <4 x float> inreg %b) {
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %b, i32 1, i32 0)
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
