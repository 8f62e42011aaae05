; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; counterexample: {"arguments": {"a": "{0x00, 0x00, 0x00, 0x00}", "b": "0x200b9000"}, "address": "0x200b9001", "expected": "0x00", "actual": "0xe0"}
; expect: LLVM 16: refuted: wrong code in the lowering of narrow store in address space 5 on r600
; expect: LLVM 19: refuted: wrong code in the lowering of narrow store in address space 5 on r600
; expect: LLVM 22: refuted: wrong code in the lowering of narrow store in address space 5 on r600
; expect: native 0: passes
; RUN: backstop replay %s

; All four byte stores start from the same old dword, and each then replaces it whole. A MOV writes
; all 32 bits (Multi2Sim, machine.c), so only the last byte stays.
target triple = "r600--"

define amdgpu_kernel void @f({ i8, i8, i8, i8 } %a, ptr addrspace(1) %b) {
  %v1 = alloca { i8, i8, i8, i8 }, align 8, addrspace(5)
  store { i8, i8, i8, i8 } %a, ptr addrspace(5) %v1, align 8
  %v2 = load volatile { i8, i8, i8, i8 }, ptr addrspace(5) %v1, align 8
  store { i8, i8, i8, i8 } %v2, ptr addrspace(1) %b, align 1
  ret void
}
