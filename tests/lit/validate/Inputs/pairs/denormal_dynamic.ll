; VERDICT: refuted
; Under dynamic, code must suit an environment that keeps denormals.
target triple = "hexagon-unknown-linux-musl"
define i1 @f() "denormal-fp-math"="dynamic,dynamic" {
  %r = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %r
}
