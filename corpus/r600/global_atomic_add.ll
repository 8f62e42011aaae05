; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: crashed: Cannot select: i32,ch = AtomicLoadAdd
; expect: LLVM 19: crashed: Cannot select: i32,ch = AtomicLoadAdd
; expect: LLVM 22: crashed: Cannot select: i32,ch = AtomicLoadAdd
; expect: native 0: passes
; RUN: backstop replay %s

; No rule for a global atomic add whose result is used.
define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %p, i32 %a) {
  %r = atomicrmw add ptr addrspace(1) %p, i32 %a monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}
