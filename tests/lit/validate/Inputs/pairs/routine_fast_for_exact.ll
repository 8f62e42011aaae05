; VERDICT: refuted
; Without flags the quotient must be exact.
target triple = "hexagon-unknown-linux-musl"
define double @f(double %x, double %y) {
  %r = fdiv double %x, %y
  ret double %r
}
