; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; A call that must be a jump.
declare i64 @next(i32, i64)

define i64 @by_name(i32 %a, i64 %b) {
  %c = add i32 %a, 1
  %r = musttail call i64 @next(i32 %c, i64 %b)
  ret i64 %r
}
