; VERDICT: proved
; Likewise.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = sext i8 undef to i32
  ret i32 %r
}
