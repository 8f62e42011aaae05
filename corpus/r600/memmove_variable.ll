; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: cannot lower memory intrinsic in address space 3, R600 instruction selection
; signature: cannot lower memory intrinsic in address space N, R600 instruction selection
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Broken function found, compilation aborted!, Module Verifier
; expect: LLVM 19: crashed: cannot lower memory intrinsic in address space N, R600 instruction selection
; expect: LLVM 22: crashed: cannot lower memory intrinsic in address space N, R600 instruction selection
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00008000", "b": "0x00000000", "c": "0x20080008"}}

; A memmove of variable length between two address spaces is not expanded, and there are no library calls.
target triple = "r600--"

declare void @llvm.memmove.p3.p4.i32(ptr addrspace(3) writeonly nocapture, ptr addrspace(4) readonly nocapture, i32, i1 immarg)

define amdgpu_kernel void @f(i32 %a, ptr addrspace(3) %b, ptr addrspace(4) %c) {
  call void @llvm.memmove.p3.p4.i32(ptr addrspace(3) align 4 %b, ptr addrspace(4) align 4 %c, i32 %a, i1 false)
  ret void
}
