; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: signal 11 in llvm::SelectionDAG::ReplaceAllUsesWith, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: signal 11 in llvm::SelectionDAG::ReplaceAllUsesWith, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: crashed: signal 11 in llvm::SelectionDAG::ReplaceAllUsesWith, Hexagon DAG->DAG Pattern Instruction Selection
; expect: native 0: undecided
; RUN: backstop replay %s

; A constrained comparison crashes instruction selection.
target triple = "hexagon-unknown-linux-musl"

define i1 @f(float %x, float %y) strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmp.f32(float %x, float %y, metadata !"ule", metadata !"fpexcept.strict") strictfp
  ret i1 %r
}

declare i1 @llvm.experimental.constrained.fcmp.f32(float, float, metadata, metadata)
