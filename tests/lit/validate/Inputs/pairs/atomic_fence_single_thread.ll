; VERDICT: proved
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store i32 1, ptr %p
  fence syncscope("singlethread") seq_cst
  ret void
}
