; VERDICT: refuted
; The output mode says nothing of operands.
target triple = "hexagon-unknown-linux-musl"
define i1 @f() "denormal-fp-math"="preserve-sign,ieee" {
  %r = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %r
}
