; VERDICT: refuted
; Likewise above three lanes, though the last is poison.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store <3 x i1> <i1 1, i1 0, i1 poison>, ptr %p
  ret void
}
