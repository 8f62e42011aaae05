; VERDICT: refuted
; The second callee is given the pointer.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nounwind
declare void @h(ptr captures(none)) nounwind
define void @f(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g()
  call void @h(ptr %p)
  ret void
}
