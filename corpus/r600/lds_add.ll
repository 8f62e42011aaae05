; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R5: an LDS add whose result is unused, then one whose result is stored.
@l = addrspace(3) global i32 poison

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a) {
  store volatile i32 %a, ptr addrspace(3) @l
  %u = atomicrmw add ptr addrspace(3) @l, i32 5 monotonic
  %r = atomicrmw add ptr addrspace(3) @l, i32 %a monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}
