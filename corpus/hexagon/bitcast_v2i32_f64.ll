; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: Cannot select: f64 = bitcast
; expect: LLVM 19: crashed: Cannot select: f64 = bitcast
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule for a bitcast from <2 x i32> to double.
define i32 @f(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <2 x i32>
  %y = bitcast i64 %b to <2 x i32>
  %s = add <2 x i32> %x, %y
  %d = bitcast <2 x i32> %s to double
  %c = fcmp ogt double %d, 1.0
  %r = zext i1 %c to i32
  ret i32 %r
}
