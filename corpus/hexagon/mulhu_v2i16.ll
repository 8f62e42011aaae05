; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule for the unsigned high multiply of <2 x i16>.
define i32 @f(i32 %a) {
  %x = bitcast i32 %a to <2 x i16>
  %d = udiv <2 x i16> %x, <i16 7, i16 7>
  %r = bitcast <2 x i16> %d to i32
  ret i32 %r
}
