; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Building, taking apart, shuffling and shifting short vectors.
define <4 x i16> @insert(<4 x i16> %a, <4 x i8> %b) {
  %x = extractelement <4 x i8> %b, i32 2
  %y = zext i8 %x to i16
  %r = insertelement <4 x i16> %a, i16 %y, i32 1
  ret <4 x i16> %r
}

define <8 x i8> @interleave(<4 x i8> %a, <4 x i8> %b) {
  %r = shufflevector <4 x i8> %a, <4 x i8> %b, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  ret <8 x i8> %r
}

define i64 @shift(<4 x i16> %a) {
  %x = ashr <4 x i16> %a, <i16 3, i16 3, i16 3, i16 3>
  %r = bitcast <4 x i16> %x to i64
  ret i64 %r
}
