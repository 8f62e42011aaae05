; VERDICT: proved
; A sum with undef is undef.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  %r = add i32 undef, %x
  ret i32 %r
}
