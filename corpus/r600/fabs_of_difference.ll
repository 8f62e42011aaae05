; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=cayman -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: refuted: wrong code in the lowering of fcmp on r600: set
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x40400000", "b": "0x00000000", "c": "0x2005a000"}, "address": "0x2005a000", "expected": "0x01", "actual": "0x00"}

; The operand becomes -|a|: the negation is folded in after the absolute value.
declare float @llvm.fabs.f32(float)

define amdgpu_kernel void @f(float %a, float %b, ptr addrspace(1) %c) {
  %v1 = fsub float 0.000000e+00, %a
  %v2 = call float @llvm.fabs.f32(float %v1)
  %v3 = fcmp ogt float %v2, %b
  store i1 %v3, ptr addrspace(1) %c, align 1
  ret void
}
