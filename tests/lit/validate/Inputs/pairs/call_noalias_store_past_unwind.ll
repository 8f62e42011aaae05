; VERDICT: refuted
; A handler in the caller may read it.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define void @f(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g()
  ret void
}
