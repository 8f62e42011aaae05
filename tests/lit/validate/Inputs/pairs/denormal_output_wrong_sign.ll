; VERDICT: refuted
; It may not lose its sign.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) "denormal-fp-math"="preserve-sign,ieee" {
  %r = fadd float %x, %y
  ret float %r
}
