; VERDICT: proved
; A half travels as its bits.
target triple = "hexagon-unknown-linux-musl"
define half @f(half %a, half %b) {
  %r = fneg half %b
  ret half %r
}
