; VERDICT: proved
; The whole sequence for a quotient.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}
