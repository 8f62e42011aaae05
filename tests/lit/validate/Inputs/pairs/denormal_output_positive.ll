; VERDICT: proved
; Under positive-zero it does.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) "denormal-fp-math"="positive-zero,ieee" {
  %r = fadd float %x, %y
  ret float %r
}
