; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; counterexample: {"arguments": {"a": "0x200bf000", "b": "<0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00>", "c": "<0x0000, 0x0000, 0x0000, 0x0000>"}, "address": "0x200bf000", "expected": "0x0000000000000000", "actual": "0x200870002009f000"}
; expect: LLVM 16: refuted: wrong code for or <4 x i16> on r600
; expect: LLVM 19: refuted: wrong code for or <4 x i16> on r600
; expect: LLVM 22: refuted: wrong code from the pass 'dead-mi-elimination' on r600
; expect: native 0: passes
; RUN: backstop replay %s

; The program is one NOP, with no RAT instruction. By the LangRef the store is defined on every
; input.
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %a, <8 x i8> %b, <4 x i16> %c) {
  %v1 = bitcast <8 x i8> %b to <4 x i16>
  %v2 = or <4 x i16> %v1, %c
  store <4 x i16> %v2, ptr addrspace(1) %a, align 8
  ret void
}
