; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; P5: a byte store is a masked write to its dword.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a) {
  %r = trunc i32 %a to i8
  store i8 %r, ptr addrspace(1) %out
  ret void
}
