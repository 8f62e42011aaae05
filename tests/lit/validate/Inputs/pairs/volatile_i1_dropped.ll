; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store volatile i1 true, ptr %p
  store volatile i1 false, ptr %p
  ret void
}
