; VERDICT: refuted
; llvm.canonicalize must quiet a NaN.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) {
  %r = call float @llvm.canonicalize.f32(float %x)
  ret float %r
}
