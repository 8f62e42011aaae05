; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code for or i64, shl i64, zext i32 to i64
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x0000000000000002", "b": "0x00000000"}, "expected": "0x0000020000000000", "actual": "0x0000000000000000"}

; The high word is shifted by the wrong amount when the or becomes a combine.
define i64 @f(i64 %a, i32 %b) {
  %s = shl i64 %a, 40
  %z = zext i32 %b to i64
  %r = or i64 %s, %z
  ret i64 %r
}
