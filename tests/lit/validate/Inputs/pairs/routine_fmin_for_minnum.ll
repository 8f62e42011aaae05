; VERDICT: proved
; fminf promises all that llvm.minnum does.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) {
  %r = call float @llvm.minnum.f32(float %x, float %y)
  ret float %r
}
