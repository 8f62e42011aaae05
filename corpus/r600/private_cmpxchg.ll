; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: crashed: Cannot select: i32,ch = AtomicCmpSwap
; expect: LLVM 19: crashed: Cannot select: i32,ch = AtomicCmpSwap
; expect: LLVM 22: crashed: Cannot select: i32,ch = AtomicCmpSwap
; RUN: backstop replay %s

; Atomics on private memory are plain updates.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %a, ptr addrspace(5) %slot
  %before = atomicrmw sub ptr addrspace(5) %slot, i32 %b monotonic
  %pair = cmpxchg ptr addrspace(5) %slot, i32 7, i32 %before monotonic monotonic
  %r = load volatile i32, ptr addrspace(5) %slot
  store i32 %r, ptr addrspace(1) %out
  ret void
}
