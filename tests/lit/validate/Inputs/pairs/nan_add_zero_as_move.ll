; VERDICT: refuted
; Adding +0 changes -0.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}
