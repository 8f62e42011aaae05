; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: Cannot select: v8i1 = vselect
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule selects between two <8 x i1> masks.
define i64 @f(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <8 x i8>
  %y = bitcast i64 %b to <8 x i8>
  %c = icmp sgt <8 x i8> %x, %y
  %d = icmp ugt <8 x i8> %x, %y
  %e = icmp eq <8 x i8> %x, %y
  %m = select <8 x i1> %c, <8 x i1> %d, <8 x i1> %e
  %s = sext <8 x i1> %m to <8 x i8>
  %r = bitcast <8 x i8> %s to i64
  ret i64 %r
}
