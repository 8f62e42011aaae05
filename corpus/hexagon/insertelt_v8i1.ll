; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Inserting one lane into a mask crashes the compiler.
define i64 @f(i64 %a, i64 %b, i32 %k) {
  %x = bitcast i64 %a to <8 x i8>
  %y = bitcast i64 %b to <8 x i8>
  %c = icmp eq <8 x i8> %x, %y
  %t = trunc i32 %k to i1
  %m = insertelement <8 x i1> %c, i1 %t, i32 3
  %s = sext <8 x i1> %m to <8 x i8>
  %r = bitcast <8 x i8> %s to i64
  ret i64 %r
}
