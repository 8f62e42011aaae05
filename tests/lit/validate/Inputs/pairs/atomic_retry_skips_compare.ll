; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define zeroext i1 @f(ptr %p, i32 %e, i32 %v) {
  %o = cmpxchg ptr %p, i32 %e, i32 %v seq_cst seq_cst
  %s = extractvalue { i32, i1 } %o, 1
  ret i1 %s
}
