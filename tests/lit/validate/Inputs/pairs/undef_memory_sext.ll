; VERDICT: proved
; A load of whatever the stack holds.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %a = alloca i16
  %v = load i16, ptr %a
  %r = sext i16 %v to i32
  ret i32 %r
}
