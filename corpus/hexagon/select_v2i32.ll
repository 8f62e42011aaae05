; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule for a select of <2 x i32> on a scalar condition.
define i64 @f(i64 %a, i64 %b, i32 %k) {
  %x = bitcast i64 %a to <2 x i32>
  %y = bitcast i64 %b to <2 x i32>
  %c = icmp eq i32 %k, 0
  %u = add <2 x i32> %x, %y
  %s = select i1 %c, <2 x i32> %u, <2 x i32> %y
  %r = bitcast <2 x i32> %s to i64
  ret i64 %r
}
