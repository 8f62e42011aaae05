; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i64 %v) {
  store volatile i64 %v, ptr %p, align 4
  store volatile i64 0, ptr %p, align 4
  ret void
}
