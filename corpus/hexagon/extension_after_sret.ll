; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of an extended argument beside a result in memory
; expect: LLVM 19: refuted: wrong code in the lowering of an extended argument beside a result in memory
; expect: LLVM 22: refuted: wrong code in the lowering of an extended argument beside a result in memory
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x0000", "b": "0x0000"}, "registers": {"r1": "0x33620000"}, "expected": "0x0000000000000000000000000000", "actual": "0x0000000000000000000033620000"}

; With a hidden pointer for the result, %a is taken to have the extension of %b.
define i112 @f(i16 %a, i16 signext %b) {
  %v1 = sext i16 %a to i112
  ret i112 %v1
}
