; VERDICT: refuted
; Two functions have one address.
target triple = "hexagon-unknown-linux-musl"
define void @f() {
  ret void
}
define void @g() {
  ret void
}
