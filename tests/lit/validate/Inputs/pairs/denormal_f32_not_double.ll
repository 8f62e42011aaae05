; VERDICT: refuted
; It does not hold for doubles.
target triple = "hexagon-unknown-linux-musl"
define i1 @f() "denormal-fp-math-f32"="preserve-sign" {
  %r = fcmp oeq double 0x0000000000000001, 0.0
  ret i1 %r
}
