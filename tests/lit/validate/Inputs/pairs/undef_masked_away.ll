; VERDICT: refuted
; No value of undef sets the high bits.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  %m = and i32 undef, 255
  %r = or i32 %m, %x
  ret i32 %r
}
