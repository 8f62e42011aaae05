; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; The stored byte is not the packed mask.
@g = global i8 0

define i32 @f(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <8 x i8>
  %y = bitcast i64 %b to <8 x i8>
  %c = icmp eq <8 x i8> %x, %y
  store volatile <8 x i1> %c, ptr @g
  %l = load volatile i8, ptr @g
  %r = zext i8 %l to i32
  ret i32 %r
}
