; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Do not know how to scalarize the result of this operator!, Hexagon DAG->DAG Pattern Instruction Selection
; signature: Do not know how to scalarize the result of this operator!, Hexagon DAG->DAG Pattern Instruction Selection
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: passes
; expect: LLVM 19: crashed: Do not know how to scalarize the result of this operator!, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: crashed: Do not know how to scalarize the result of this operator!, Hexagon DAG->DAG Pattern Instruction Selection
; expect: native 0: passes
; RUN: backstop replay %s

; The type legalizer cannot scalarize a node of the split <2 x i8>.
target triple = "hexagon-unknown-linux-musl"

declare <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8>, i64 immarg)

define <2 x i8> @f(i8 %a) {
  %v1 = insertelement <4 x i8> poison, i8 %a, i32 0
  %v2 = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> %v1, i64 0)
  ret <2 x i8> %v2
}
