; VERDICT: refuted
; The result is one arm or the other.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = select i1 undef, i32 3, i32 0
  ret i32 %r
}
