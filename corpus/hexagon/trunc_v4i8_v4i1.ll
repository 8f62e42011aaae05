; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: Cannot select: v4i1 = truncate
; expect: LLVM 19: crashed: Cannot select: v4i1 = truncate
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule truncates <4 x i8> to a mask.
define i64 @f(i32 %a, i64 %b) {
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i64 %b to <4 x i16>
  %c = trunc <4 x i8> %x to <4 x i1>
  %s = select <4 x i1> %c, <4 x i16> %y, <4 x i16> zeroinitializer
  %r = bitcast <4 x i16> %s to i64
  ret i64 %r
}
