; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code in the lowering of sitofp on r600
; expect: LLVM 19: refuted: wrong code in the lowering of sitofp on r600
; expect: LLVM 22: refuted: wrong code in the lowering of sitofp on r600
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"out": "0x20028010", "a": "0xfffffffffffffffd"}, "address": "0x20028010", "expected": "0xc0400000", "actual": "0xcf800000"}

; The value is normalised where its magnitude should be, so negative inputs go wrong.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i64 %a) {
  %r = sitofp i64 %a to float
  store float %r, ptr addrspace(1) %out
  ret void
}
