; VERDICT: proved
; Both conversions may keep a signalling NaN.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) {
  %e = fpext float %x to double
  %r = fptrunc double %e to float
  ret float %r
}
