; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %flag, ptr %data) {
  %a = load atomic i32, ptr %flag acquire, align 4
  %b = load i32, ptr %data
  %s = sub i32 %a, %b
  ret i32 %s
}
