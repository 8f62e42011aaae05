; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=cayman -O2
; counterexample: {"arguments": {"a": "0x2009e000", "b": "0x0e4f", "c": "0x8001"}, "address": "0x2009e000", "expected": "0x8000", "actual": "0xbc00"}
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.floor of half on r600: flt32
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.floor of half on r600: flt32
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.floor of half on r600: flt32
; expect: native 0: undecided
; RUN: backstop replay %s

; The product goes to FLOOR as a float. By the LangRef it is rounded to half first.
target triple = "r600--"

declare half @llvm.floor.f16(half)

define amdgpu_kernel void @f(ptr addrspace(1) %a, i16 %b, i16 %c) {
  %v1 = bitcast i16 %b to half
  %v2 = bitcast i16 %c to half
  %v3 = fmul half %v1, %v2
  %v4 = call half @llvm.floor.f16(half %v3)
  store half %v4, ptr addrspace(1) %a, align 2
  ret void
}
