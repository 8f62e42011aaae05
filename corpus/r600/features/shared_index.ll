; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Several indexed accesses under one index, with arguments read between them.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i, i32 %j, i32 %a, i32 %b) {
  %rows = alloca [4 x [2 x i32]], addrspace(5)
  %left = getelementptr [2 x i32], ptr addrspace(5) %rows, i32 %i, i32 0
  %right = getelementptr [2 x i32], ptr addrspace(5) %rows, i32 %i, i32 1
  store volatile i32 %a, ptr addrspace(5) %left
  store volatile i32 %b, ptr addrspace(5) %right
  %p = getelementptr i32, ptr addrspace(5) %rows, i32 %j
  %r = load volatile i32, ptr addrspace(5) %p
  store i32 %r, ptr addrspace(1) %out
  ret void
}
