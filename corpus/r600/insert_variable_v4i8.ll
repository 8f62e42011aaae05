; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::VirtRegAuxInfo::isRematerializable, Greedy Register Allocator
; signature: signal 11 in llvm::VirtRegAuxInfo::isRematerializable, Greedy Register Allocator
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: the pass 'peephole-opt', by -opt-bisect-limit; at -O1 -O2 -O3
; expect: LLVM 16: refuted
; expect: LLVM 19: crashed: no registers from class available to allocate, Greedy Register Allocator
; expect: LLVM 22: crashed: signal 11 in llvm::VirtRegAuxInfo::isRematerializable, Greedy Register Allocator
; expect: native 0: passes
; RUN: backstop replay %s

; An indexed vector is left with no register that it may take, and the allocator dies.
target triple = "r600--"

define amdgpu_kernel void @f(<4 x i8> %a, i32 %b, ptr addrspace(1) %c) {
  %v1 = insertelement <4 x i8> %a, i8 0, i32 %b
  store <4 x i8> %v1, ptr addrspace(1) %c, align 4
  ret void
}
