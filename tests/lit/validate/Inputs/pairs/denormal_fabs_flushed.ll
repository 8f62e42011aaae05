; VERDICT: refuted
; fabs works on bits, in any mode.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) "denormal-fp-math"="positive-zero" {
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}
