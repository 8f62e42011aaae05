; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R2: bytes of a private array, zero-extended.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i, i32 %j, i8 %v) {
  %t = alloca [8 x i8], align 4, addrspace(5)
  %p = getelementptr [8 x i8], ptr addrspace(5) %t, i32 0, i32 %i
  store volatile i8 %v, ptr addrspace(5) %p
  %q = getelementptr [8 x i8], ptr addrspace(5) %t, i32 0, i32 %j
  %b = load volatile i8, ptr addrspace(5) %q
  %r = zext i8 %b to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}
