; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Do not know how to promote this operator's operand!, R600 instruction selection
; signature: Do not know how to promote this operator's operand!, R600 instruction selection
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: signal 11, AMDGPU DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: Do not know how to promote this operator's operand!, R600 instruction selection
; expect: LLVM 22: crashed: Do not know how to promote this operator's operand!, R600 instruction selection
; expect: native 0: passes
; RUN: backstop replay %s

; The type legalizer meets an operand that it cannot promote.
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %a, <2 x i16> %b) {
  %v1 = shufflevector <2 x i16> %b, <2 x i16> zeroinitializer, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  %v2 = call i16 @llvm.vector.reduce.or.v4i16(<4 x i16> %v1)
  store i16 %v2, ptr addrspace(1) %a, align 2
  ret void
}

declare i16 @llvm.vector.reduce.or.v4i16(<4 x i16>)
