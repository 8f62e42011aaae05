; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R5: compare-and-store.
@l = addrspace(3) global i32 poison

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, i32 %b) {
  store volatile i32 %a, ptr addrspace(3) @l
  %u = cmpxchg ptr addrspace(3) @l, i32 %b, i32 7 monotonic monotonic
  %r = load volatile i32, ptr addrspace(3) @l
  store i32 %r, ptr addrspace(1) %out
  ret void
}
