; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R1: a filled private array, overwritten at one variable index and read at another.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i, i32 %j, i32 %v) {
  %t = alloca [4 x i32], addrspace(5)
  %s0 = getelementptr i32, ptr addrspace(5) %t, i32 0
  store volatile i32 11, ptr addrspace(5) %s0
  %s1 = getelementptr i32, ptr addrspace(5) %t, i32 1
  store volatile i32 %v, ptr addrspace(5) %s1
  %s2 = getelementptr i32, ptr addrspace(5) %t, i32 2
  store volatile i32 33, ptr addrspace(5) %s2
  %s3 = getelementptr i32, ptr addrspace(5) %t, i32 3
  store volatile i32 44, ptr addrspace(5) %s3
  %p = getelementptr i32, ptr addrspace(5) %t, i32 %i
  store volatile i32 7, ptr addrspace(5) %p
  %q = getelementptr i32, ptr addrspace(5) %t, i32 %j
  %r = load volatile i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}
