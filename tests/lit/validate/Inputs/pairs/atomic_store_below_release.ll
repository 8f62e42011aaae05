; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %flag, ptr %data) {
  store i32 7, ptr %data
  store atomic i32 1, ptr %flag release, align 4
  ret void
}
