; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x00000000", "c": "0x200a5000"}, "address": "0x200a5000", "expected": "0x00000000", "actual": "0xeb9b7958"}
; expect: LLVM 16: refuted: wrong code in the lowering of indexed store in address space 5 on r600
; expect: LLVM 19: refuted: wrong code in the lowering of indexed store in address space 5 on r600
; expect: LLVM 22: refuted: wrong code in the lowering of indexed store in address space 5 on r600
; expect: native 0: passes
; RUN: backstop replay %s

; The indexed store and the load after it share a group, whose writes commit after all its reads
; (Multi2Sim, isa.c).
target triple = "r600--"

define amdgpu_kernel void @f(i32 %a, i32 %b, ptr addrspace(1) %c) {
  %v1 = alloca [8 x i32], align 8, addrspace(5)
  %v2 = getelementptr [4 x i32], ptr addrspace(5) %v1, i32 %b
  store i32 %a, ptr addrspace(5) %v2, align 4
  %v3 = load i32, ptr addrspace(5) %v1, align 4
  store i32 %v3, ptr addrspace(1) %c, align 4
  ret void
}
