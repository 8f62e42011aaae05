; VERDICT: refuted
; It is not passed as a float.
target triple = "hexagon-unknown-linux-musl"
define half @f(half %a, half %b) {
  %r = fneg half %b
  ret half %r
}
