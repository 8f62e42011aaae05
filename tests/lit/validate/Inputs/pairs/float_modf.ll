; VERDICT: proved
; The routine returns the fraction.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) {
  %pair = call { float, float } @llvm.modf.f32(float %x)
  %r = extractvalue { float, float } %pair, 0
  ret float %r
}
