; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code in the lowering of the constant 0x80000000 on r600
; expect: LLVM 19: refuted: wrong code in the lowering of the constant 0x80000000 on r600
; expect: LLVM 22: refuted: wrong code in the lowering of the constant 0x80000000 on r600
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"out": "0x200bf000", "a": "0x00000000"}, "address": "0x200bf000", "expected": "0x80000000", "actual": "0x00000000"}

; The -0.0 becomes the inline constant 0, which is +0.0 (Mesa, r600_asm.c).
define amdgpu_kernel void @f(ptr addrspace(1) %out, float %a) {
  %r = fmul float %a, -0.0
  store float %r, ptr addrspace(1) %out
  ret void
}
