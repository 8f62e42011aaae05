; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  %a = alloca i32
  store volatile i32 %x, ptr %a
  %v = load volatile i32, ptr %a
  store volatile i32 0, ptr %a
  ret i32 %v
}
