; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x20029000: expected 0x00000000, got 0x00000001
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x00000001", "b": "0x20029000"}, "address": "0x20029000", "expected": "0x00000000", "actual": "0x00000001"}
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; it selects MOV R600_RegisterStore R600_RegisterLoad LSHR_eg RAT_WRITE_CACHELESS_32_eg; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of misaligned load in address space 5 on r600
; expect: LLVM 19: refuted: wrong code in the lowering of misaligned load in address space 5 on r600
; expect: LLVM 22: refuted: wrong code in the lowering of misaligned load in address space 5 on r600
; expect: native 0: passes
; RUN: backstop replay %s

; The low bits of the address are dropped, so the load takes the aligned dword.
target triple = "r600--"

define amdgpu_kernel void @f(i32 %a, ptr addrspace(1) %b) {
  %v1 = alloca [2 x i32], align 8, addrspace(5)
  store i32 %a, ptr addrspace(5) %v1, align 4
  %v2 = getelementptr i8, ptr addrspace(5) %v1, i32 4
  store i32 0, ptr addrspace(5) %v2, align 4
  %v3 = getelementptr i8, ptr addrspace(5) %v1, i32 2
  %v4 = load volatile i32, ptr addrspace(5) %v3, align 2
  store i32 %v4, ptr addrspace(1) %b, align 4
  ret void
}
