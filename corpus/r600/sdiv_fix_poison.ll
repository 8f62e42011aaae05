; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: signal 11 in llvm::SelectionDAG::LegalizeTypes, R600 instruction selection
; signature: signal 11 in llvm::SelectionDAG::LegalizeTypes, R600 instruction selection
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: the pass 'early-cse', by -opt-bisect-limit; at -O2 -O3
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: crashed: signal 11 in llvm::SelectionDAG::LegalizeTypes, R600 instruction selection
; expect: native 0: undecided
; RUN: backstop replay %s

; The type legalizer dies on a fixed-point division of poison.
target triple = "r600--"

declare i64 @llvm.sdiv.fix.sat.i64(i64, i64, i32 immarg)

define amdgpu_kernel void @f(ptr addrspace(1) %a) {
  %v1 = lshr i64 0, 576460752303423488
  %v2 = call i64 @llvm.sdiv.fix.sat.i64(i64 %v1, i64 1, i32 10)
  store i64 %v2, ptr addrspace(1) %a, align 8
  ret void
}
