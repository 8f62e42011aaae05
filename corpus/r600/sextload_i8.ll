; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; P4: a sign-extending load.
define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load i8, ptr addrspace(1) %in
  %r = sext i8 %v to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}
