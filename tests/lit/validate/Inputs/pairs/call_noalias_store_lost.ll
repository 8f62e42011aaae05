; VERDICT: refuted
; The caller reads it.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nounwind
define void @f(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g()
  call void @g()
  ret void
}
