; VERDICT: refuted
; Freezing keeps the range.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %v = zext i8 undef to i32
  %z = freeze i32 %v
  ret i32 %z
}
