; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i32 %v) {
  %o = atomicrmw add ptr %p, i32 %v monotonic
  ret void
}
