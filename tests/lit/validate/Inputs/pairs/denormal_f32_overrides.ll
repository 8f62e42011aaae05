; VERDICT: refuted
; It overrides the general one.
target triple = "hexagon-unknown-linux-musl"
define i1 @f() "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="ieee" {
  %r = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %r
}
