; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: crashed: Cannot select: ch = AtomicFence
; expect: LLVM 19: crashed: Cannot select: ch = AtomicFence
; expect: LLVM 22: crashed: Cannot select: ch = AtomicFence
; expect: native 0: passes
; RUN: backstop replay %s

; No rule for a fence.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %r) {
  fence seq_cst
  store i32 %r, ptr addrspace(1) %out
  ret void
}
