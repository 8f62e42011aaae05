; VERDICT: refuted
; Other libraries cannot reach the function.
target triple = "hexagon-unknown-linux-musl"
define void @f() {
  ret void
}
