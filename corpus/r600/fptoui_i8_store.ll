; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=cayman -O2
; counterexample: {"arguments": {"a": "0x43800000", "b": "0x200fb008"}, "address": "0x200fb009", "expected": "0x00", "actual": "0x01"}
; expect: LLVM 16: refuted: wrong code in the lowering of fptoui on r600
; expect: LLVM 19: refuted: wrong code in the lowering of fptoui on r600
; expect: LLVM 22: refuted: wrong code in the lowering of fptoui on r600
; expect: native 0: passes
; RUN: backstop replay %s

; The converted value goes to MSKOR unmasked, so one above 255 spills into the next byte. By the
; LangRef only the stored byte is poison.
target triple = "r600--"

define amdgpu_kernel void @f(float %a, ptr addrspace(1) %b) {
  %v1 = fptoui float %a to i8
  store i8 %v1, ptr addrspace(1) %b, align 1
  ret void
}
