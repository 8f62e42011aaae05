; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Updates that the chip lacks, which become a loop around an exchange.
define amdgpu_kernel void @nand(ptr addrspace(1) %out, ptr addrspace(3) %p, i32 %mask) {
  %old = atomicrmw nand ptr addrspace(3) %p, i32 %mask seq_cst
  store i32 %old, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @sum(ptr addrspace(3) %p, float %step) {
  %old = atomicrmw fadd ptr addrspace(3) %p, float %step monotonic
  ret void
}
