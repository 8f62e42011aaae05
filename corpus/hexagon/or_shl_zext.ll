; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 22: passes
; RUN: backstop replay %s

; The high word is shifted by the wrong amount when the or becomes a combine.
define i64 @f(i64 %a, i32 %b) {
  %s = shl i64 %a, 40
  %z = zext i32 %b to i64
  %r = or i64 %s, %z
  ret i64 %r
}
