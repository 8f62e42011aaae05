; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code in the lowering of lshr on r600: bfe
; expect: LLVM 19: refuted: wrong code in the lowering of lshr on r600: bfe
; expect: LLVM 22: refuted: wrong code in the lowering of lshr on r600: bfe
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"out": "0x20080010", "a": "0xffffffde", "width": "0x00000020"}, "address": "0x20080010", "expected": "0xffffffde", "actual": "0x00000000"}

; BFE_UINT takes five bits of its width, so 32 extracts nothing (Multi2Sim, machine.c).
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, i32 %width) {
  %by = sub i32 32, %width
  %high = shl i32 %a, %by
  %r = lshr i32 %high, %by
  store i32 %r, ptr addrspace(1) %out
  ret void
}
