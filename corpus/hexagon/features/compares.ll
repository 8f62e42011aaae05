; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Compares of short integers and vectors, and selects on them.
define i32 @short(i16 %a, i16 %b, i8 %c, i32 %x, i32 %y) {
  %less = icmp slt i16 %a, %b
  %small = icmp ult i8 %c, 200
  %both = and i1 %less, %small
  %r = select i1 %both, i32 %x, i32 %y
  ret i32 %r
}

define <4 x i16> @lanes(<4 x i16> %a, <4 x i16> %b, <4 x i16> %c) {
  %more = icmp ugt <4 x i16> %a, %b
  %r = select <4 x i1> %more, <4 x i16> %c, <4 x i16> %a
  ret <4 x i16> %r
}
