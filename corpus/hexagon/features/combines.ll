; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; The truncation of a pair, and a select on a negated mask.
define i16 @truncate_pair(i32 %high, i32 %low) {
  %h = zext i32 %high to i64
  %l = zext i32 %low to i64
  %s = shl i64 %h, 32
  %pair = or i64 %s, %l
  %r = trunc i64 %pair to i16
  ret i16 %r
}

define <2 x i32> @negated_mask(<2 x i32> %a, <2 x i32> %b, <2 x i32> %c) {
  %m = icmp eq <2 x i32> %a, %b
  %n = xor <2 x i1> %m, <i1 true, i1 true>
  %r = select <2 x i1> %n, <2 x i32> %b, <2 x i32> %c
  ret <2 x i32> %r
}
