; VERDICT: refuted
; The last step does not scale.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}
