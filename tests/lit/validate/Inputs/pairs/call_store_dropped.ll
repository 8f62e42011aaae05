; VERDICT: refuted
; A store before a call that sees no memory is still due at the return.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(none) nounwind
define void @f(ptr %p) {
  store i32 1, ptr %p
  call void @g()
  ret void
}
