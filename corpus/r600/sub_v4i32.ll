; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; P1: a vector subtraction fills one instruction group.
define amdgpu_kernel void @f(ptr addrspace(1) %out, <4 x i32> %a, <4 x i32> %b) {
  %r = sub <4 x i32> %a, %b
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}
