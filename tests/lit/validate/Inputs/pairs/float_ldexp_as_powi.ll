; VERDICT: refuted
; It is not a power of the number.
target triple = "hexagon-unknown-linux-musl"
define double @f(double %x, i32 %n) {
  %r = call double @llvm.ldexp.f64.i32(double %x, i32 %n)
  ret double %r
}
