; VERDICT: refuted
; The caller counts on the extension, of undef too.
target triple = "hexagon-unknown-linux-musl"
define zeroext i8 @f() {
  ret i8 undef
}
