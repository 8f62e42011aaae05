; VERDICT: refuted
; sext i8 undef yields 0x80.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = sext i8 undef to i32
  ret i32 %r
}
