; VERDICT: proved
; The flags allow an approximation.
target triple = "hexagon-unknown-linux-musl"
define double @f(double %x, double %y) {
  %r = fdiv nnan ninf nsz afn double %x, %y
  ret double %r
}
