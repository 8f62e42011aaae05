; VERDICT: proved
; Flushing is never required of this machine.
target triple = "hexagon-unknown-linux-musl"
define float @f(float %x, float %y) "denormal-fp-math"="preserve-sign" {
  %r = fmul float %x, %y
  ret float %r
}
