; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: unsupported library call operation, Hexagon DAG->DAG Pattern Instruction Selection
; signature: unsupported library call operation, Hexagon DAG->DAG Pattern Instruction Selection
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Unsupported library call operation!, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: Unsupported library call operation!, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: crashed: unsupported library call operation, Hexagon DAG->DAG Pattern Instruction Selection
; expect: native 0: undecided
; RUN: backstop replay %s

; The expansion makes a division wider than any that has a library call.
target triple = "hexagon-unknown-linux-musl"

declare i96 @llvm.sdiv.fix.sat.i96(i96, i96, i32 immarg)

define i96 @f(i96 %a) {
  %v1 = call i96 @llvm.sdiv.fix.sat.i96(i96 %a, i96 1, i32 65)
  ret i96 %v1
}
