; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; P1: subtraction.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %r = sub i32 %a, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}
