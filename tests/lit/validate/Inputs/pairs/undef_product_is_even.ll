; VERDICT: refuted
; Twice undef is even.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = mul i32 undef, 2
  ret i32 %r
}
