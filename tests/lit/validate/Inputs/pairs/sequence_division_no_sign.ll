; VERDICT: refuted
; The first estimate does not start from a signed zero.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}
