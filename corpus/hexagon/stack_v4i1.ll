; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: unable to allocate function argument #N, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: unable to allocate function argument #N, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: refuted: wrong code in the lowering of a mask argument on the stack
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x0000000000000000", "b": "0x0000000000000000", "c": "0x0000000000000000", "m": "<0x0, 0x0, 0x0, 0x1>"}, "registers": {"sp+0": "0x98f174cab108768e"}, "expected": "0x1", "actual": "0x0"}

; A mask on the stack is read as a predicate register's byte, but LLVM's callers store a pair.
target triple = "hexagon-unknown-linux-musl"

define i1 @f(i64 %a, i64 %b, i64 %c, <4 x i1> %m) {
  %r = extractelement <4 x i1> %m, i32 3
  ret i1 %r
}
