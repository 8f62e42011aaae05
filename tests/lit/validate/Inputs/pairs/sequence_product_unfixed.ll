; VERDICT: refuted
; Without dfmpyfix, a denormal factor counts as zero.
target triple = "hexagon-unknown-linux-musl"
define double @f(double %x, double %y) {
  %r = fmul double %x, %y
  ret double %r
}
