; VERDICT: proved
; The whole sequence for a product.
target triple = "hexagon-unknown-linux-musl"
define double @f(double %x, double %y) {
  %r = fmul double %x, %y
  ret double %r
}
