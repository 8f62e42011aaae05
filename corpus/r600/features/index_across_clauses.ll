; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; One index serves a write and a read of a private array, with a fetch and a store between them.
target datalayout = "A5"

define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n, i32 %a) {
  %array = alloca [4 x i32], addrspace(5)
  store <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr addrspace(5) %array, align 4
  %i = and i32 %n, 3
  %cell = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %old = load i32, ptr addrspace(5) %cell
  store volatile i32 %old, ptr addrspace(1) %out
  %new = load volatile i32, ptr addrspace(1) %in
  store i32 %new, ptr addrspace(5) %cell
  %first = load i32, ptr addrspace(5) %array
  store volatile i32 %first, ptr addrspace(1) %out
  ret void
}
