; VERDICT: refuted
; That call may leave the bytes as they are.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(write) nounwind
define void @f(ptr %p) {
  store i32 1, ptr %p
  call void @g()
  ret void
}
