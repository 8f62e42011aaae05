; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store i32 1, ptr %p
  fence seq_cst
  ret void
}
