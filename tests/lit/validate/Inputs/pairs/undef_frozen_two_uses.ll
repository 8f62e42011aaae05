; VERDICT: refuted
; After freeze, all uses see one value.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %v = sext i8 undef to i32
  %z = freeze i32 %v
  %r = add i32 %z, %z
  ret i32 %r
}
