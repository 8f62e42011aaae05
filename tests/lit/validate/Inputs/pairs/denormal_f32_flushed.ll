; VERDICT: proved
; The f32 attribute holds for floats.
target triple = "hexagon-unknown-linux-musl"
define i1 @f() "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %r
}
