; VERDICT: refuted
; A store moves past a call that may unwind.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(none)
define void @f(ptr %p) {
  store i32 1, ptr %p
  call void @g()
  ret void
}
