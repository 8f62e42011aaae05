; VERDICT: proved
; A signalling NaN may pass through unchanged.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) {
  %r = fadd float %x, -0.0
  ret float %r
}
