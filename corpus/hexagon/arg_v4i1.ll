; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: unable to allocate function argument #N, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: unable to allocate function argument #N, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; The calling convention has no place for a <4 x i1> argument.
define <4 x i16> @widen(<4 x i1> %m) {
  %r = sext <4 x i1> %m to <4 x i16>
  ret <4 x i16> %r
}

define i64 @f(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <4 x i16>
  %y = bitcast i64 %b to <4 x i16>
  %m = icmp eq <4 x i16> %x, %y
  %s = call <4 x i16> @widen(<4 x i1> %m)
  %r = bitcast <4 x i16> %s to i64
  ret i64 %r
}
