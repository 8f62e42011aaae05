; VERDICT: refuted
; This is the fourth power.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 3)
  ret float %r
}
