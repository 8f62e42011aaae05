; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; The low lane of the signed high multiply squares the second operand.
define i64 @f(i64 %a) {
  %x = bitcast i64 %a to <2 x i32>
  %d = sdiv <2 x i32> %x, <i32 7, i32 7>
  %r = bitcast <2 x i32> %d to i64
  ret i64 %r
}
