; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code after the pass 'SROA' on r600
; expect: LLVM 19: refuted: wrong code after the pass 'AMDGPU Promote Alloca' on r600
; expect: LLVM 22: refuted: wrong code from the pass 'amdgpu-promote-alloca' on r600: mov
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"out": "0x2001d010", "i": "0x80000000"}, "address": "0x2001d010", "expected": "0x0000001e", "actual": "0x00000000"}

; Without inbounds the offset wraps, so the index 0x40000001 names element 1 (LangRef,
; getelementptr). The alloca becomes a vector, and extractelement is given the whole index.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i) {
  %table = alloca [4 x i32], addrspace(5)
  store <4 x i32> <i32 30, i32 70, i32 20, i32 90>, ptr addrspace(5) %table, align 4
  %p = getelementptr [4 x i32], ptr addrspace(5) %table, i32 0, i32 %i
  %r = load i32, ptr addrspace(5) %p
  store i32 %r, ptr addrspace(1) %out
  ret void
}
