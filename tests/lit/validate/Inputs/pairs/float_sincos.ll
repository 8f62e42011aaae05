; VERDICT: proved
; One routine gives both.
target triple = "hexagon-unknown-linux-musl"
define { float, float } @f(float %x) {
  %r = call { float, float } @llvm.sincos.f32(float %x)
  ret { float, float } %r
}
