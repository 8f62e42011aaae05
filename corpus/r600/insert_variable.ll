; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; counterexample: {"arguments": {"a": "<0x0002, 0x0000>", "b": "0x00000000", "c": "0x2007e000"}, "address": "0x2007e000", "expected": "0x00000000", "actual": "0x00000002"}
; expect: LLVM 16: refuted: wrong code for insertelement <2 x i16> on r600
; expect: LLVM 19: refuted: wrong code for insertelement <2 x i16> on r600
; expect: LLVM 22: refuted: wrong code from the pass 'machine-scheduler' on r600: or
; expect: native 0: passes
; RUN: backstop replay %s

; The indexed write and the read of that lane share a group, whose writes commit after all its
; reads (Multi2Sim, isa.c).
target triple = "r600--"

define amdgpu_kernel void @f(<2 x i16> %a, i32 %b, ptr addrspace(1) %c) {
  %v1 = insertelement <2 x i16> %a, i16 0, i32 %b
  store <2 x i16> %v1, ptr addrspace(1) %c, align 4
  ret void
}
