; VERDICT: proved
; A store is overwritten after a call that only writes.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(write) nounwind
define void @f(ptr %p) {
  store i32 2, ptr %p
  call void @g()
  store i32 1, ptr %p
  ret void
}
