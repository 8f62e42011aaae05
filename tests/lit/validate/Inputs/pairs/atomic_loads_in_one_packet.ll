; VERDICT: proved
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p, ptr %q) {
  %a = load atomic i32, ptr %p seq_cst, align 4
  %b = load atomic i32, ptr %q seq_cst, align 4
  %s = sub i32 %a, %b
  ret i32 %s
}
