; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule for a shift of <8 x i8>.
define i64 @f(i64 %a) {
  %x = bitcast i64 %a to <8 x i8>
  %s = ashr <8 x i8> %x, <i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3>
  %r = bitcast <8 x i8> %s to i64
  ret i64 %r
}
