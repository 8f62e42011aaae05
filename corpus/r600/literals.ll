; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R4: inline constants and literals.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a) {
  %b = xor i32 %a, 305419896
  %c = add i32 %b, 1
  %r = and i32 %c, -4
  store i32 %r, ptr addrspace(1) %out
  ret void
}
