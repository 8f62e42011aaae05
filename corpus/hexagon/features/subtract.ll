; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Subtraction and or, at each integer width and in short vectors.
define i8 @sub_i8(i8 %a, i8 %b) {
  %r = sub i8 %a, %b
  ret i8 %r
}

define i32 @or_of_sub(i32 %a, i32 %b, i32 %c) {
  %d = sub i32 %a, %b
  %r = or i32 %d, %c
  ret i32 %r
}

define <4 x i8> @sub_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %r = sub <4 x i8> %a, %b
  ret <4 x i8> %r
}

define <4 x i16> @sub_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %r = sub <4 x i16> %a, %b
  ret <4 x i16> %r
}

define <2 x i32> @sub_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %r = sub <2 x i32> %a, %b
  ret <2 x i32> %r
}
