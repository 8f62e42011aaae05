; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::getUnderlyingObject, R600 instruction selection
; signature: signal 11 in llvm::getUnderlyingObject, R600 instruction selection
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: crashed: signal 11 in llvm::getUnderlyingObject, R600 instruction selection
; expect: native 0: passes
; RUN: backstop replay %s

; The two loads become one with no IR pointer, which the choice of a buffer then dereferences.
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %a, ptr addrspace(4) %b, ptr addrspace(4) %c, i1 %d) {
  %v1 = load i32, ptr addrspace(4) %b, align 4
  %v2 = load i32, ptr addrspace(4) %c, align 4
  %v3 = select i1 %d, i32 %v1, i32 %v2
  store i32 %v3, ptr addrspace(1) %a, align 4
  ret void
}
