; VERDICT: refuted
; What the first callee wrote is lost before the third reads it.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr captures(none))
declare void @h()
define void @f() {
  %a = alloca i32
  call void @g(ptr %a)
  call void @h()
  call void @g(ptr %a)
  ret void
}
