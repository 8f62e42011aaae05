; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Three operands from three lines of the constant buffer, which has two ports.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, <4 x i32> %b, <4 x i32> %c) {
  %yes = extractelement <4 x i32> %b, i32 1
  %no = extractelement <4 x i32> %c, i32 2
  %is_zero = icmp eq i32 %a, 0
  %r = select i1 %is_zero, i32 %yes, i32 %no
  store i32 %r, ptr addrspace(1) %out
  ret void
}
