; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::SelectionDAG::Combine, R600 instruction selection
; signature: signal 11 in llvm::SelectionDAG::Combine, R600 instruction selection
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: signal 11 in llvm::SelectionDAG::Combine, AMDGPU DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: signal 11 in llvm::SelectionDAG::Combine, R600 instruction selection
; expect: LLVM 22: crashed: signal 11 in llvm::SelectionDAG::Combine, R600 instruction selection
; expect: native 0: passes
; RUN: backstop replay %s

; The search for a swizzle takes the variable index of an extractelement for a constant.
target triple = "r600--"

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_vs void @f(<4 x float> inreg %a, <4 x i32> inreg %b) {
  %v1 = extractelement <4 x i32> %b, i32 0
  %v2 = extractelement <4 x float> %a, i32 %v1
  %v3 = insertelement <4 x float> zeroinitializer, float %v2, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v3, i32 0, i32 0)
  ret void
}
