; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i64 %v) {
  store atomic i64 %v, ptr %p monotonic, align 8
  ret void
}
