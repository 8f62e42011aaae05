; VERDICT: refuted
; A signalling result must have its operand's payload.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) {
  %r = fadd float %x, -0.0
  ret float %r
}
