; VERDICT: refuted
; The first callee may have kept the address.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
declare void @h()
define i32 @f() {
  %a = alloca i32
  call void @g(ptr %a)
  store i32 1, ptr %a
  call void @h()
  %v = load i32, ptr %a
  ret i32 %v
}
