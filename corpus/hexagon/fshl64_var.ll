; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code for llvm.fshl.i64
; expect: LLVM 19: refuted: wrong code for llvm.fshl.i64
; expect: LLVM 22: passes
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x0000000000000000", "b": "0xfffffffffffffffd", "n": "0xffffffffffffffe2"}, "expected": "0x00000003ffffffff", "actual": "0xfffffff400000000"}

; The variable amount is not reduced modulo 64.
define i64 @f(i64 %a, i64 %b, i64 %n) {
  %r = call i64 @llvm.fshl.i64(i64 %a, i64 %b, i64 %n)
  ret i64 %r
}

declare i64 @llvm.fshl.i64(i64, i64, i64)
