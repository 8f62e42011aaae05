; VERDICT: refuted
; A store moves past a call that reads.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(read) nounwind
define void @f(ptr %p) {
  store i32 1, ptr %p
  call void @g()
  ret void
}
