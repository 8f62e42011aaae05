; VERDICT: proved
; Each use may see another value, so this sum may be odd.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %v = sext i8 undef to i32
  %r = add i32 %v, %v
  ret i32 %r
}
