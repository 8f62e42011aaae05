; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p) {
  %o = load atomic i32, ptr %p monotonic, align 4
  %s = mul i32 %o, %o
  ret i32 %s
}
