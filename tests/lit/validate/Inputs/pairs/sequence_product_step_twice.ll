; VERDICT: refuted
; One partial product is added twice.
target triple = "hexagon-unknown-linux-musl"
define double @f(double %x, double %y) {
  %r = fmul double %x, %y
  ret double %r
}
