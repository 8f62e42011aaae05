; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R1: a vector lane at a variable index.
define amdgpu_kernel void @f(ptr addrspace(1) %out, <4 x i32> %a, i32 %i) {
  %r = extractelement <4 x i32> %a, i32 %i
  store i32 %r, ptr addrspace(1) %out
  ret void
}
