; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R3: a private array of 40 dwords.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i, i32 %j, i32 %v) {
  %t = alloca [40 x i32], addrspace(5)
  %p = getelementptr [40 x i32], ptr addrspace(5) %t, i32 0, i32 %i
  store volatile i32 %v, ptr addrspace(5) %p
  %q = getelementptr [40 x i32], ptr addrspace(5) %t, i32 0, i32 %j
  %r = load volatile i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}
