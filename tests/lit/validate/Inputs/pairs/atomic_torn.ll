; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i64 @f(ptr %p) {
  %o = load atomic i64, ptr %p seq_cst, align 8
  ret i64 %o
}
