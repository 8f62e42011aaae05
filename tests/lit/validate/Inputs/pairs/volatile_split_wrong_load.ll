; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p) {
  %a = load volatile i64, ptr %p, align 4
  %b = load volatile i64, ptr %p, align 4
  %t = trunc i64 %a to i32
  ret i32 %t
}
