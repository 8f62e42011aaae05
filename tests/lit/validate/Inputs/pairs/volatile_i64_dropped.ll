; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  %v = load volatile i64, ptr %p, align 4
  store volatile i64 1, ptr %p, align 4
  store volatile i64 2, ptr %p, align 4
  ret void
}
