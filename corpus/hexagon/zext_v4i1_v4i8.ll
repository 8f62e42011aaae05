; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code for zext <N x i1> to <4 x i8>
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x0000000000000000", "b": "0x0000000000000002"}, "expected": "0x01010100", "actual": "0x01010000"}

; The low half of the 64-bit byte mask is used instead of every second byte.
define i32 @f(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <4 x i16>
  %y = bitcast i64 %b to <4 x i16>
  %c = icmp eq <4 x i16> %x, %y
  %z = zext <4 x i1> %c to <4 x i8>
  %r = bitcast <4 x i8> %z to i32
  ret i32 %r
}
