; VERDICT: refuted
; It is due at the first call that sees it.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(none) nounwind
declare void @h(ptr)
define void @f() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @g()
  call void @g()
  call void @h(ptr %a)
  ret void
}
