; VERDICT: refuted
; The third callee reads the store.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr captures(none))
declare void @h()
define void @f() {
  %a = alloca i32
  call void @g(ptr %a)
  store i32 1, ptr %a
  call void @h()
  call void @g(ptr %a)
  ret void
}
