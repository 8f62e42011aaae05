; VERDICT: unknown
; It need not order zeros, though some libraries do.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) {
  %r = call float @llvm.minimumnum.f32(float %x, float %y)
  ret float %r
}
