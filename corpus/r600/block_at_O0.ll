; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O0
; counterexample: {"arguments": {"a": "0x200bf000", "b": "0x0000000000000000"}, "address": "0x200bf000", "expected": "0x0000000000000000", "actual": "0x200870002009f000"}
; expect: LLVM 16: refuted: wrong code in the lowering of a branch at -O0 on r600
; expect: LLVM 19: refuted: wrong code in the lowering of a branch at -O0 on r600
; expect: LLVM 22: refuted: wrong code in the lowering of a branch at -O0 on r600
; expect: native 0: passes
; RUN: backstop replay %s

; The values that cross into the second block are left in other registers than it reads. Only MOVs
; are involved, which keep all bits (Multi2Sim, machine.c).
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %a, i64 %b) {
entry:
  br label %block1

block1:
  store i64 %b, ptr addrspace(1) %a, align 8
  ret void
}
