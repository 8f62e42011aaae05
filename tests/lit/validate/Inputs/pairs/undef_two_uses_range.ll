; VERDICT: refuted
; It is at most 254.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %v = sext i8 undef to i32
  %r = add i32 %v, %v
  ret i32 %r
}
