; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: signal 11, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: Do not know how to promote this operator's result!, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: undecided
; expect: native 0: passes
; RUN: backstop replay %s

; The type legalizer cannot promote a freeze of half.
@g = global i32 0

define i32 @f(i32 %a) {
  store volatile i32 %a, ptr @g
  %h = load volatile half, ptr @g
  %z = freeze half %h
  store volatile half %z, ptr @g
  %r = load volatile i32, ptr @g
  ret i32 %r
}
