; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 22: passes
; RUN: backstop replay %s

; The variable amount is not reduced modulo 64.
define i64 @f(i64 %a, i64 %b, i64 %n) {
  %r = call i64 @llvm.fshl.i64(i64 %a, i64 %b, i64 %n)
  ret i64 %r
}

declare i64 @llvm.fshl.i64(i64, i64, i64)
