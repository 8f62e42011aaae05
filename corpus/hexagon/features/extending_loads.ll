; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Loads that extend, and stores that truncate.
define i64 @extend(ptr %p, ptr %q, ptr %r) {
  %a = load i8, ptr %p
  %b = load i16, ptr %q
  %c = load i32, ptr %r
  %x = sext i8 %a to i64
  %y = zext i16 %b to i64
  %z = sext i32 %c to i64
  %s = xor i64 %x, %y
  %t = xor i64 %s, %z
  ret i64 %t
}

define double @extend_float(ptr %p) {
  %a = load float, ptr %p
  %r = fpext float %a to double
  ret double %r
}

define void @truncate(i64 %a, ptr %p, ptr %q) {
  %x = trunc i64 %a to i8
  %y = trunc i64 %a to i16
  store i8 %x, ptr %p
  store i16 %y, ptr %q
  ret void
}

define i64 @sign_then_zero(ptr %p) {
  %a = load i8, ptr %p
  %b = sext i8 %a to i32
  %r = zext i32 %b to i64
  ret i64 %r
}

define i64 @zero_then_sign(ptr %p) {
  %a = load i16, ptr %p
  %b = zext i16 %a to i32
  %r = sext i32 %b to i64
  ret i64 %r
}
