; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: signal 11 in llvm::FoldingSetBase::GetOrInsertNode, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: Do not know how to widen the result of this operator!, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: crashed: Do not know how to widen the result of this operator!, Hexagon DAG->DAG Pattern Instruction Selection
; expect: native 0: undecided
; RUN: backstop replay %s

; The type legaliser cannot widen a fixed-point division.
declare <3 x i32> @llvm.sdiv.fix.v3i32(<3 x i32>, <3 x i32>, i32 immarg)

define <3 x i32> @f(<3 x i32> %a, <3 x i32> %b) {
  %v1 = call <3 x i32> @llvm.sdiv.fix.v3i32(<3 x i32> %a, <3 x i32> %b, i32 0)
  ret <3 x i32> %v1
}
