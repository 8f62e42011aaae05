; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; A funnel shift.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.fshl.i32(i32, i32, i32)
