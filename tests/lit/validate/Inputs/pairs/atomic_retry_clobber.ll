; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p, i32 %v) {
  %o = atomicrmw add ptr %p, i32 %v seq_cst
  ret i32 %o
}
